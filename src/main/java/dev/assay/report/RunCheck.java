package dev.assay.report;

import dev.assay.io.Texts;
import dev.assay.model.Grade;
import dev.assay.model.GradedSubmission;
import dev.assay.model.Notice;
import dev.assay.model.RunView;
import dev.assay.model.Submission;
import dev.assay.model.TestResult;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a run checks. The exit status, the summary and junit.xml all come from these, and
 * so agree. A contestant's wrong answer passes: it is a result, not a failure.
 *
 * @param result the test that it is about, if it is about one
 */
public record RunCheck(
    String problem,
    String name,
    Status status,
    String message,
    long millis,
    @Nullable TestResult result) {
  /** In rising gravity. */
  public enum Status {
    PASSED,
    SKIPPED,
    FAILED,
    UNUSABLE,
    GRADER_FAULT
  }

  public boolean isFailure() {
    return status != Status.PASSED && status != Status.SKIPPED;
  }

  public static Status gravest(List<RunCheck> checks) {
    return checks.stream()
        .map(RunCheck::status)
        .max(Comparator.naturalOrder())
        .orElse(Status.PASSED);
  }

  public static List<RunCheck> of(RunView run) {
    List<RunCheck> checks = new ArrayList<>();
    Set<Integer> testsChecked = new HashSet<>();
    for (GradedSubmission submission : run.submissions()) {
      List<TestResult> results = run.results(submission.number());
      boolean reference = submission.author().role() == Submission.Role.REFERENCE;
      long millis = 0;
      for (TestResult result : results) {
        millis += wallMillis(result);
        if ((reference || result.hasDataFault()) && testsChecked.add(result.test().number())) {
          checks.add(ofTest(submission, result, reference));
        }
      }
      if (!reference || results.isEmpty() || submission.grade().verdict() == Verdict.CE) {
        checks.add(ofSubmission(submission, millis));
      }
    }
    for (Notice notice : run.notices()) {
      if (notice.level() != Notice.Level.WARNING) {
        Status status = notice.level() == Notice.Level.FAILURE ? Status.FAILED : Status.UNUSABLE;
        String name = Texts.cut(notice.message(), 120);
        checks.add(new RunCheck(notice.problem(), name, status, notice.message(), 0, null));
      }
    }
    return checks;
  }

  private static long wallMillis(TestResult result) {
    Usage usage = result.summary().usage();
    return usage == null ? 0 : usage.wallMillis();
  }

  private static RunCheck ofTest(
      GradedSubmission submission, TestResult result, boolean reference) {
    String file = result.test().file();
    if (!reference) {
      String fault = result.test().fault();
      String message = file + ": " + (fault.isEmpty() ? result.summary().message() : fault);
      return new RunCheck(submission.problem(), file, Status.FAILED, message, 0, null);
    }
    Status status =
        switch (result.verdict()) {
          case AC -> Status.PASSED;
          case SKIPPED -> Status.SKIPPED;
          case JE -> Status.GRADER_FAULT;
          default -> Status.FAILED;
        };
    return new RunCheck(
        submission.problem(),
        Submission.REFERENCE + " " + file,
        status,
        file + ": " + result.verdict() + ", " + result.summary().message(),
        wallMillis(result),
        result);
  }

  private static RunCheck ofSubmission(GradedSubmission submission, long millis) {
    Grade grade = submission.grade();
    String message =
        submission.name()
            + ": "
            + grade.verdict()
            + (grade.message().isEmpty() ? "" : ", " + grade.message());
    return new RunCheck(
        submission.problem(), submission.name(), status(grade), message, millis, null);
  }

  private static Status status(Grade grade) {
    if (grade.verdict() == Verdict.JE) {
      return Status.GRADER_FAULT;
    } else if (Boolean.FALSE.equals(grade.asExpected())) {
      return Status.FAILED;
    }
    return grade.verdict() == Verdict.SKIPPED && grade.tests() == 0
        ? Status.SKIPPED
        : Status.PASSED;
  }
}
