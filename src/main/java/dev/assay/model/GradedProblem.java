package dev.assay.model;

/**
 * A problem as a run graded it.
 *
 * @param timeOrigin where the time limit came from
 * @param limits the fingerprint of all its limits
 */
public record GradedProblem(
    String name,
    int timeLimitMillis,
    String timeOrigin,
    int memoryMib,
    String limits,
    boolean minimize) {}
