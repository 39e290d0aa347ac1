package dev.assay.history;

import dev.assay.history.RunCheck.Status;
import dev.assay.io.Texts;
import dev.assay.model.Notice;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import dev.assay.model.problem.Submission;
import dev.assay.model.run.Finding;
import dev.assay.model.run.Grade;
import dev.assay.model.run.GradedSubmission;
import dev.assay.model.run.GradedTest;
import dev.assay.model.run.NightlyFindings;
import dev.assay.model.run.RunView;
import dev.assay.model.run.TestFilter;
import dev.assay.model.run.TestResult;
import dev.assay.model.run.Withheld;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out the checks of a run. */
public final class RunChecks {
  private RunChecks() {}

  /**
   * In a night, regressions are failed checks too, and failures that were reported before fail
   * nothing.
   */
  public static List<RunCheck> of(RunView run) {
    NightlyFindings findings = run.nightlyFindings();
    List<RunCheck> checks = new ArrayList<>(ofFindings(run));
    for (RunCheck check : ofResults(run)) {
      boolean known =
          check.status() == Status.FAILED && findings.isKnown(check.problem(), check.name());
      checks.add(known ? check.asReported() : check);
    }
    return checks;
  }

  /** The checks that do not depend on earlier runs. */
  public static List<RunCheck> ofResults(RunView run) {
    return ofResults(run, TestFilter.ALL);
  }

  /** The same, with only some tests' results counted. */
  static List<RunCheck> ofResults(RunView run, TestFilter only) {
    Predicate<GradedTest> picked = only.graded();
    List<RunCheck> checks = new ArrayList<>();
    BitSet testsChecked = new BitSet();
    for (GradedSubmission submission : run.submissions()) {
      List<TestResult> results = run.results(submission.number());
      boolean reference = submission.author().role() == Submission.Role.REFERENCE;
      boolean jury = submission.author().role() == Submission.Role.JURY;
      int first = checks.size();
      long millis = 0;
      long failedCases = 0;
      for (TestResult result : results) {
        if (!picked.test(result.test())) {
          continue;
        }
        millis += wallMillis(result);
        failedCases += failedCases(result);
        if ((reference || result.hasDataFault()) && !testsChecked.get(result.test().number())) {
          testsChecked.set(result.test().number());
          checks.add(reference ? ofReferenceTest(submission, result) : ofData(submission, result));
        } else if (jury && result.isExcused()) {
          checks.add(ofKnownFailure(submission, result));
        } else if (result.isFlaky()) {
          // Its submission's check says whether the failure matters.
          checks.add(
              ofTest(
                  submission, result, Status.SKIPPED, submission.name() + ": " + describe(result)));
        }
      }
      RunCheck whole = ofSubmission(submission, millis, failedCases);
      // The reference's tests speak for it, unless its grade is worse than any of them.
      if (!reference
          || results.isEmpty()
          || submission.grade().verdict() == Verdict.CE
          || whole.status().isGraverThan(RunCheck.gravest(checks.subList(first, checks.size())))) {
        checks.add(whole);
      }
    }
    checks.addAll(ofWithheld(run));
    for (Notice notice : run.notices()) {
      if (notice.level() == Notice.Level.FAILURE || notice.level() == Notice.Level.UNUSABLE) {
        Status status = notice.level() == Notice.Level.FAILURE ? Status.FAILED : Status.UNUSABLE;
        String name = Texts.cut(notice.message(), 120);
        checks.add(new RunCheck(notice.problem(), name, status, notice.message(), 0, 0, null));
      }
    }
    return checks;
  }

  /**
   * A fault of a problem fails the run once it withholds a result, unless a failed test shows it.
   */
  private static List<RunCheck> ofWithheld(RunView run) {
    Set<RunCheck> checks = new LinkedHashSet<>();
    for (GradedSubmission one : run.withheld()) {
      Withheld withheld = one.withheld().orElseThrow();
      if (withheld.reason() == Withheld.Reason.PROBLEM_SETUP
          || withheld.reason() == Withheld.Reason.NOBODY_BUILDS) {
        String message = withheld.describe();
        checks.add(
            new RunCheck(
                one.problem(), Texts.cut(message, 120), Status.FAILED, message, 0, 0, null));
      }
    }
    return List.copyOf(checks);
  }

  private static long wallMillis(TestResult result) {
    Usage usage = result.summary().usage();
    return usage == null ? 0 : usage.wallMillis();
  }

  private static long failedCases(TestResult result) {
    return result.isFlaky() || result.isExcused()
        ? 0
        : result.summary().cases() - result.summary().passed();
  }

  /** The findings that fail a night. */
  private static List<RunCheck> ofFindings(RunView run) {
    return run.nightlyFindings().findings().stream()
        .filter(Finding::fails)
        .map(
            one -> {
              String message =
                  Stream.of(
                          one.submission() + ": " + one.headline() + "; " + one.examples(),
                          one.commits(),
                          one.bisect())
                      .filter(part -> !part.isEmpty())
                      .collect(Collectors.joining("\n"));
              String name =
                  one.submission()
                      + " "
                      + one.kind().label()
                      + (one.symptom().isEmpty() ? "" : ": " + one.symptom());
              return new RunCheck(
                  one.problem(), name, Status.FAILED, message, 0, one.count(), null, true);
            })
        .toList();
  }

  private static RunCheck ofData(GradedSubmission submission, TestResult result) {
    String file = result.test().file();
    String fault = result.test().fault();
    String message = file + ": " + (fault.isEmpty() ? result.summary().message() : fault);
    long faulty = result.faultyCases();
    return new RunCheck(submission.problem(), file, Status.FAILED, message, 0, faulty, null);
  }

  private static RunCheck ofReferenceTest(GradedSubmission submission, TestResult result) {
    if (result.isExcused()) {
      return ofKnownFailure(submission, result);
    }
    Status status =
        switch (result.verdict()) {
          case AC -> Status.PASSED;
          case SKIPPED -> Status.SKIPPED;
          case JE -> Status.GRADER_FAULT;
          default -> Status.FAILED;
        };
    return ofTest(submission, result, status, status == Status.PASSED ? "" : describe(result));
  }

  private static String describe(TestResult result) {
    String what = Texts.join(result.retryRemark(), result.summary().message());
    return result.test().file() + ": " + result.verdict() + ", " + what;
  }

  private static RunCheck ofKnownFailure(GradedSubmission submission, TestResult result) {
    boolean reference = submission.author().role() == Submission.Role.REFERENCE;
    String message =
        "%s%s: %s (%s)\n%s"
            .formatted(
                reference ? "" : submission.name() + ": ",
                result.test().file(),
                result.verdict(),
                Texts.oneLine(result.test().extras().knownFailure()),
                result.summary().message());
    return ofTest(submission, result, Status.KNOWN, message);
  }

  private static RunCheck ofTest(
      GradedSubmission submission, TestResult result, Status status, String message) {
    // There may be a million that pass, so those keep nothing but their names.
    return new RunCheck(
        submission.problem(),
        nameOf(submission, result),
        status,
        message,
        wallMillis(result),
        failedCases(result),
        status == Status.PASSED ? null : result);
  }

  private static RunCheck ofSubmission(GradedSubmission submission, long millis, long failedCases) {
    Grade grade = submission.grade();
    String message =
        submission.name()
            + ": "
            + grade.verdict()
            + (grade.message().isEmpty() ? "" : ", " + grade.message());
    boolean unchecked =
        grade.asExpected() == null && submission.author().role() == Submission.Role.JURY;
    // With --fail-fast the score may be withheld while the verdict is still sound.
    Optional<Withheld> withheld =
        submission.withheld().filter(one -> one.reason().concernsVerdict());
    Status status =
        (unchecked || withheld.isPresent()) && status(grade) == Status.PASSED
            ? Status.SKIPPED
            : status(grade);
    if (withheld.isPresent() && status == Status.SKIPPED && grade.tests() > 0) {
      message = submission.name() + " is withheld: " + withheld.get().describe() + "\n" + message;
    }
    return new RunCheck(
        submission.problem(), submission.name(), status, message, millis, failedCases, null);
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

  /** The name of the check of one submission on one test. */
  static String nameOf(GradedSubmission submission, TestResult result) {
    return submission.name() + " " + result.test().file();
  }
}
