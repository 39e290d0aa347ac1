/** Finds problems and submissions, and reads them into records. */
package dev.assay.intake;
