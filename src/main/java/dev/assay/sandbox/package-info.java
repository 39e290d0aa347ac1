/** Runs a command within limits, and measures it. */
package dev.assay.sandbox;
