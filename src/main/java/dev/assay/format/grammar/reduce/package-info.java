/** Smaller versions of an input, by its grammar's structure. */
package dev.assay.format.grammar.reduce;
