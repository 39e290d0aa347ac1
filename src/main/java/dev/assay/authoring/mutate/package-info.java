/** The slips that people make, made on purpose in a program's source. */
package dev.assay.authoring.mutate;
