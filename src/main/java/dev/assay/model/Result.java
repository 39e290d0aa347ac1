package dev.assay.model;

import java.io.Serializable;

/** What a task gave. */
public record Result(Outcome outcome, CaseLog log) implements Serializable {
  /** A result without cases, such as that of a build. */
  public static Result bare(Verdict verdict, String message, boolean close) {
    return new Result(
        new Outcome(verdict, 0, 0, null, close, null, message, ""), new CaseLog.Builder(1).build());
  }
}
