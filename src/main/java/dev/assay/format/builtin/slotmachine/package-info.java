/** The slot-machine problem. */
package dev.assay.format.builtin.slotmachine;
