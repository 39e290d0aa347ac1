/** Turns a submission's results into its grade. */
package dev.assay.judge.score;
