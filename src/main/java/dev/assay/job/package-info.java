/** The Spring Batch jobs, and the use cases that are built on them. */
package dev.assay.job;
