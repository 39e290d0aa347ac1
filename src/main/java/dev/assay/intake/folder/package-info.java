/** Reads plain folders of inputs and answers. */
package dev.assay.intake.folder;
