package dev.assay.store;

import org.jspecify.annotations.Nullable;

/**
 * The run that a problem is compared with, where that is not the usual one.
 *
 * @param run null if it was damaged
 */
public record ProblemComparison(String problem, @Nullable Integer run) {}
