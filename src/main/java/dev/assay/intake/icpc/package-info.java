/** Reads ICPC problem packages. */
package dev.assay.intake.icpc;
