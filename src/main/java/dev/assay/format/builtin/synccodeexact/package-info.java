/** The sync-code-exact problem. */
package dev.assay.format.builtin.synccodeexact;
