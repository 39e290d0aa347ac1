/** Validates, splits, generates, answers and shrinks test data. */
package dev.assay.authoring;
