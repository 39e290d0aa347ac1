/** Runs tasks on other machines: coordinator, worker and broker. */
package dev.assay.remote;
