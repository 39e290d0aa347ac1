/** Writes the run's page and the feedback pages. */
package dev.assay.report.html;
