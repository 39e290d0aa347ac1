/** Reads the downloads of course systems. */
package dev.assay.intake.lms;
