/** Turns a problem into tasks, and a task into verdicts. */
package dev.assay.judge;
