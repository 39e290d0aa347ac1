/** What the problem readers share: settings, submission folders, zips. */
package dev.assay.intake.files;
