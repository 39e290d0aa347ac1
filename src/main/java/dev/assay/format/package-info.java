/** How files divide into cases, and how cases are written. */
package dev.assay.format;
