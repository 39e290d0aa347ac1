package dev.assay.history;

import dev.assay.model.run.TestResult;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a run checks. The exit status, the summary and junit.xml all come from these, and
 * so agree. A contestant's wrong answer passes: it is a result, not a failure.
 *
 * @param failedCases how many cases failed, apart from known failures and flaky tests
 * @param result the test that it is about, if it is about one and did not pass
 * @param isFinding whether it stands for a night's finding, which is told and counted apart
 */
public record RunCheck(
    String problem,
    String name,
    Status status,
    String message,
    long millis,
    long failedCases,
    @Nullable TestResult result,
    boolean isFinding) {
  public RunCheck(
      String problem,
      String name,
      Status status,
      String message,
      long millis,
      long failedCases,
      @Nullable TestResult result) {
    this(problem, name, status, message, millis, failedCases, result, false);
  }

  /** In rising gravity. */
  public enum Status {
    PASSED,
    SKIPPED,
    /** It failed, and is marked as a known failure. */
    KNOWN,
    /** It failed, and an earlier night has said so. */
    REPORTED,
    FAILED,
    UNUSABLE,
    GRADER_FAULT;

    boolean isGraverThan(Status other) {
      return compareTo(other) > 0;
    }
  }

  public boolean isFailure() {
    return status.isGraverThan(Status.REPORTED);
  }

  /** Whether it is among the "N checks failed" of the terminal and the page. */
  public boolean isCountedAsFailed() {
    return isFailure() && !isFinding;
  }

  public boolean isKnown() {
    return status == Status.KNOWN;
  }

  /** Its problem, if it has one, and its message. */
  public String describe() {
    return problem.isEmpty() ? message : problem + ": " + message;
  }

  public boolean wasReported() {
    return status == Status.REPORTED;
  }

  RunCheck asReported() {
    return new RunCheck(problem, name, Status.REPORTED, message, millis, failedCases, result);
  }

  public static Status gravest(List<RunCheck> checks) {
    return checks.stream()
        .map(RunCheck::status)
        .max(Comparator.naturalOrder())
        .orElse(Status.PASSED);
  }
}
