/** The sync-code problem. */
package dev.assay.format.builtin.synccode;
