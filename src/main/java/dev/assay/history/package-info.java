/** Differences between runs, regressions, and which runs to keep. */
package dev.assay.history;
