/** Writes a stored run as CSV and JUnit XML. */
package dev.assay.report;
