/** Command-line options, printing and exit statuses. */
package dev.assay.cli;
