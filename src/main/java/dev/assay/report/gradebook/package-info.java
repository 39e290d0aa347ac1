/** Writes grades for course systems. */
package dev.assay.report.gradebook;
