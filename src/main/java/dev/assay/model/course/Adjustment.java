package dev.assay.model.course;

import org.jspecify.annotations.Nullable;

/**
 * What leads from a submission's computed score to its final one.
 *
 * @param lateDoubt why the late penalty may be another, and how to find out; or empty
 */
public record Adjustment(
    @Nullable ScoreOverride override, @Nullable LatePenalty late, String lateDoubt) {
  public static final Adjustment NONE = new Adjustment(null, null);

  public Adjustment(@Nullable ScoreOverride override, @Nullable LatePenalty late) {
    this(override, late, "");
  }

  public boolean isNone() {
    return override == null && late == null && lateDoubt.isEmpty();
  }

  public Adjustment withOverride(@Nullable ScoreOverride other) {
    return new Adjustment(other, late, lateDoubt);
  }

  /** The score that a person gave, if any. It is final: no penalty comes off it. */
  public @Nullable Double givenScore() {
    return override == null ? null : override.score();
  }

  /** What that person wrote, or nothing. */
  public String comment() {
    return override == null ? "" : override.comment();
  }

  /** Such as "2 days late", or nothing. */
  public String lateReason() {
    return late == null ? "" : late.reason();
  }
}
