package dev.assay.report;

import dev.assay.model.Grade;
import dev.assay.model.GradedSubmission;
import dev.assay.model.Notice;
import dev.assay.model.RunView;
import dev.assay.model.Submission;
import dev.assay.model.TestResult;
import dev.assay.model.Texts;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a run holds to be as it should. The exit status, the summary and junit.xml all
 * come from these, and so agree. A contestant's wrong answer passes: it is a result, not a failure.
 *
 * @param result the test that it is about, if it is about one
 */
public record Check(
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

  public static Status gravest(List<Check> checks) {
    return checks.stream().map(Check::status).max(Comparator.naturalOrder()).orElse(Status.PASSED);
  }

  public static List<Check> of(RunView run) {
    List<Check> checks = new ArrayList<>();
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
        checks.add(
            new Check(
                notice.problem(),
                Texts.cut(notice.message(), 120),
                notice.level() == Notice.Level.FAILURE ? Status.FAILED : Status.UNUSABLE,
                notice.message(),
                0,
                null));
      }
    }
    return checks;
  }

  private static long wallMillis(TestResult result) {
    Usage usage = result.outcome().usage();
    return usage == null ? 0 : usage.wallMillis();
  }

  private static Check ofTest(GradedSubmission submission, TestResult result, boolean reference) {
    String file = result.test().file();
    if (!reference) {
      return new Check(
          submission.problem(),
          file,
          Status.FAILED,
          file
              + ": "
              + (result.test().fault().isEmpty()
                  ? result.outcome().message()
                  : result.test().fault()),
          0,
          null);
    }
    Status status =
        switch (result.verdict()) {
          case AC -> Status.PASSED;
          case SKIPPED -> Status.SKIPPED;
          case JE -> Status.GRADER_FAULT;
          default -> Status.FAILED;
        };
    return new Check(
        submission.problem(),
        Submission.REFERENCE + " " + file,
        status,
        file + ": " + result.verdict() + ", " + result.outcome().message(),
        wallMillis(result),
        result);
  }

  private static Check ofSubmission(GradedSubmission submission, long millis) {
    Grade grade = submission.grade();
    Status status =
        grade.verdict() == Verdict.JE
            ? Status.GRADER_FAULT
            : Boolean.FALSE.equals(grade.asExpected())
                ? Status.FAILED
                : grade.verdict() == Verdict.SKIPPED && grade.tests() == 0
                    ? Status.SKIPPED
                    : Status.PASSED;
    return new Check(
        submission.problem(),
        submission.name(),
        status,
        submission.name()
            + ": "
            + grade.verdict()
            + (grade.message().isEmpty() ? "" : ", " + grade.message()),
        millis,
        null);
  }
}
