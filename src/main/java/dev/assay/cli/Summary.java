package dev.assay.cli;

import static java.util.stream.Collectors.joining;

import dev.assay.model.Folders;
import dev.assay.model.Grade;
import dev.assay.model.GradedProblem;
import dev.assay.model.GradedSubmission;
import dev.assay.model.Notice;
import dev.assay.model.Run;
import dev.assay.model.RunView;
import dev.assay.model.Submission;
import dev.assay.model.TestResult;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.report.Check;
import dev.assay.report.ReportFolder;
import dev.assay.report.html.Pages;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What the terminal shows after a run. */
final class Summary {
  private static final int SUBMISSIONS = 15;
  private static final int FAILURES = 10;
  private static final int FAILURES_OF_A_FILE = 3;
  private static final int WARNINGS = 5;
  private static final int LINE_LENGTH = 300;

  private final Terminal terminal;
  private final ReportFolder.Written written;
  private final RunView run;

  Summary(Terminal terminal, ReportFolder.Written written) {
    this.terminal = terminal;
    this.written = written;
    run = written.run();
  }

  /** Prints the summary, or if quiet only what failed, and gives the run's exit status. */
  int print(boolean quiet) {
    if (!quiet) {
      run.problems().forEach(this::printProblem);
      printWarnings();
    }
    printFailures();
    if (!quiet || ExitStatus.of(written.checks()) != ExitStatus.OK) {
      printEnding();
    }
    return ExitStatus.of(written.checks());
  }

  private void printProblem(GradedProblem problem) {
    List<GradedSubmission> submissions = run.submissions(problem);
    List<TestResult> widest =
        submissions.stream()
            .limit(SUBMISSIONS)
            .map(one -> run.results(one.number()))
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of());
    boolean programs = submissions.stream().anyMatch(one -> !one.toolchain().isEmpty());
    terminal.print(
        problem.name()
            + ": "
            + Texts.count(widest.size(), "file")
            + ", "
            + Texts.count(
                widest.stream().mapToLong(result -> result.outcome().cases()).sum(), "case")
            + (programs
                ? "; time limit "
                    + Texts.seconds(problem.timeLimitMillis())
                    + ", from "
                    + problem.timeOrigin()
                : ""));
    if (submissions.size() > SUBMISSIONS) {
      Map<Verdict, Long> counts =
          submissions.stream()
              .collect(
                  Collectors.groupingBy(
                      one -> one.grade().verdict(), TreeMap::new, Collectors.counting()));
      terminal.print(
          "  "
              + submissions.size()
              + " submissions: "
              + counts.entrySet().stream()
                  .map(entry -> entry.getValue() + " " + entry.getKey())
                  .collect(joining(", ")));
    } else {
      terminal.table("  ", submissions.stream().map(this::row).toList());
    }
  }

  private List<String> row(GradedSubmission submission) {
    Grade grade = submission.grade();
    List<TestResult> results = run.results(submission.number());
    String cases =
        results.stream().mapToLong(result -> result.outcome().passed()).sum()
            + "/"
            + results.stream().mapToLong(result -> result.outcome().cases()).sum()
            + " cases";
    String remark =
        results.isEmpty()
            ? Texts.cut(grade.message(), 70)
            : submission.author().role() != Submission.Role.JURY || grade.asExpected() == null
                ? ""
                : grade.asExpected() ? "as expected" : "NOT as expected";
    return List.of(
        submission.name(),
        grade.verdict().name(),
        results.isEmpty() ? "" : cases,
        grade.score() == null ? "" : "score " + Pages.score(grade.score()),
        remark);
  }

  private void printWarnings() {
    List<Notice> warnings =
        run.notices().stream().filter(notice -> notice.level() == Notice.Level.WARNING).toList();
    warnings.stream()
        .limit(WARNINGS)
        .forEach(warning -> terminal.print("warning: " + warning.message()));
    if (warnings.size() > WARNINGS) {
      terminal.print("warning: " + (warnings.size() - WARNINGS) + " more are in notices.csv");
    }
  }

  void printFailures() {
    List<Check> failed =
        written.checks().stream()
            .filter(Check::isFailure)
            .sorted(Comparator.comparing(Check::status).reversed())
            .toList();
    if (!failed.isEmpty()) {
      terminal.print(
          Texts.count(failed.size(), "check")
              + " failed"
              + (failed.size() > FAILURES ? "; the first " + FAILURES + ":" : ":"));
    }
    for (Check check : failed.subList(0, Math.min(FAILURES, failed.size()))) {
      TestResult result = check.result();
      if (result == null) {
        printLine(
            (check.status() == Check.Status.UNUSABLE ? "not graded: " : check.problem() + ": ")
                + check.message());
        continue;
      }
      Path file = run.run().settings().workspace().input().resolve(check.problem());
      String place =
          (Files.isDirectory(file) ? Folders.shown(file) : check.problem())
              + "/"
              + result.test().file();
      List<TestResult.Failure> failures = result.failures(FAILURES_OF_A_FILE);
      failures.forEach(
          failure ->
              printLine(
                  place
                      + ":"
                      + failure.line()
                      + ": "
                      + failure.verdict()
                      + ", case "
                      + failure.number()
                      + ": "
                      + failure.detail().message()));
      long more = result.outcome().cases() - result.outcome().passed() - failures.size();
      if (more > 0) {
        printLine(place + ": and " + Texts.count(more, "more case"));
      }
      if (!result.test().fault().isEmpty()
          && failures.stream()
              .noneMatch(failure -> failure.detail().message().equals(result.test().fault()))) {
        printLine(place + ": " + result.test().fault());
      }
    }
  }

  private void printLine(String text) {
    terminal.print("  " + Texts.cut(text.strip().replaceAll("\\s*\n\\s*", " | "), LINE_LENGTH));
  }

  private void printEnding() {
    Run info = run.run();
    String changes =
        info.comparedWith() == null
            ? ""
            : "; since run " + info.comparedWith() + ": " + written.changes().summary();
    terminal.print(
        "Run "
            + info.id()
            + ": "
            + (ExitStatus.of(written.checks()) == ExitStatus.OK ? "all checks passed" : "FAILED")
            + changes
            + ". Reports: "
            + Folders.shown(written.folder()));
  }
}
