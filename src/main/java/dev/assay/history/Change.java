package dev.assay.history;

import dev.assay.model.Verdict;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One difference between two runs.
 *
 * @param before null if the case is new
 * @param after null if the case is gone
 * @param slowdown the two times, if that is the difference
 */
public record Change(
    Kind kind,
    Place place,
    @Nullable Verdict before,
    @Nullable Verdict after,
    @Nullable Slowdown slowdown,
    String cause) {
  /** In the order that they matter. */
  public enum Kind {
    REGRESSED,
    FIXED,
    /** From one failure to another. */
    CHANGED,
    SLOWER,
    NEW,
    GONE;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The case's number is that of the later run unless it is gone, and null for a whole file. */
  public record Place(String problem, String submission, String file, @Nullable Long caseNumber) {
    @Override
    public String toString() {
      String test = problem + " " + submission + " " + file;
      return caseNumber == null ? test : test + " case " + caseNumber;
    }
  }

  /** CPU times. */
  public record Slowdown(long beforeMillis, long afterMillis) {}

  /** A case that came, went, or got another verdict. */
  static Change of(Place place, @Nullable Verdict before, @Nullable Verdict after, String cause) {
    return new Change(kind(before, after), place, before, after, null, cause);
  }

  private static Kind kind(@Nullable Verdict before, @Nullable Verdict after) {
    if (before == null || after == null) {
      return before == null ? Kind.NEW : Kind.GONE;
    } else if (before == Verdict.AC) {
      return Kind.REGRESSED;
    }
    return after == Verdict.AC ? Kind.FIXED : Kind.CHANGED;
  }

  public String beforeText() {
    return slowdown != null ? slowdown.beforeMillis + " ms" : Objects.toString(before, "");
  }

  public String afterText() {
    return slowdown != null ? slowdown.afterMillis + " ms" : Objects.toString(after, "");
  }
}
