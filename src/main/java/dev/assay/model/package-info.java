/** The records that the other packages exchange. */
package dev.assay.model;
