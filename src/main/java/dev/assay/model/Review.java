package dev.assay.model;

import java.util.Locale;

/** Something about a submission's result that a person should look at. */
public record Review(int submission, Reason reason, String message) {
  /** Why. The names are stored, and shown in lower case. */
  public enum Reason {
    /** Assay chose which file starts the program, or which files make it. */
    GUESSED_ENTRY,
    /** It failed, and a file of it was renamed, recoded or left out. */
    CHANGED_SOURCE,
    /** It failed for want of a library or header that this machine lacks. */
    MISSING_LIBRARY,
    /** Nothing that was handed in could be run. */
    NOT_RUN;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
