/** Decides a program's language, builds it, and says how to start it. */
package dev.assay.language;
