/** The little plumbing that no library has: bytes, files, text, threads. */
package dev.assay.io;
