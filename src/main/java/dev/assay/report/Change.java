package dev.assay.report;

import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One difference between two runs.
 *
 * @param caseNumber in the later run, unless the case is gone; null for the time of a file of
 *     several cases
 * @param before a verdict, a time, or empty
 */
public record Change(
    Kind kind,
    String problem,
    String submission,
    String file,
    @Nullable Long caseNumber,
    String before,
    String after,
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

  /** Takes changes as they are found. */
  public interface Sink {
    void accept(Change change) throws IOException;
  }

  public String place() {
    return problem
        + " "
        + submission
        + " "
        + file
        + (caseNumber == null ? "" : " case " + caseNumber);
  }
}
