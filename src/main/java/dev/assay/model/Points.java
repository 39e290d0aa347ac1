package dev.assay.model;

import java.io.Serializable;

/**
 * A score that a checker gave.
 *
 * @param multiplier the value is a share of the test's worth, not a score
 */
public record Points(double value, boolean multiplier) implements Serializable {}
