/** The H2 database, its locks and its migrations. */
package dev.assay.store;
