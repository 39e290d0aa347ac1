package dev.assay.model;

/** The outcome of a case, a test file or a submission. */
public enum Verdict {
  AC,
  WA,
  TLE,
  MLE,
  OLE,
  RTE,
  CE,
  /** The grader or the checker is at fault. */
  JE,
  /** The test input is malformed. */
  INVALID,
  /** The test has no expected output. */
  NO_ANSWER,
  SKIPPED;

  public String meaning() {
    return switch (this) {
      case AC -> "accepted";
      case WA -> "wrong answer";
      case TLE -> "time limit";
      case MLE -> "memory limit";
      case OLE -> "output limit";
      case RTE -> "run-time error";
      case CE -> "compile error";
      case JE -> "judge error";
      case INVALID -> "invalid input";
      case NO_ANSWER -> "no answer";
      case SKIPPED -> "skipped";
    };
  }

  /** Whether the program is to blame. */
  public boolean isRejection() {
    return switch (this) {
      case WA, TLE, MLE, OLE, RTE, CE -> true;
      case AC, JE, INVALID, NO_ANSWER, SKIPPED -> false;
    };
  }

  /** Whether the test data is to blame. */
  public boolean isDataFault() {
    return this == INVALID || this == NO_ANSWER;
  }

  /** The verdict of this part followed by a later one: the earlier among the gravest. */
  public Verdict then(Verdict later) {
    return later.gravity() > gravity() ? later : this;
  }

  private int gravity() {
    return switch (this) {
      case AC -> 0;
      case SKIPPED -> 1;
      case INVALID, NO_ANSWER -> 2;
      case WA, TLE, MLE, OLE, RTE, CE -> 3;
      case JE -> 4;
    };
  }
}
