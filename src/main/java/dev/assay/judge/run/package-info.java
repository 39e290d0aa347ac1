/** Runs a built program, and judges how it ended. */
package dev.assay.judge.run;
