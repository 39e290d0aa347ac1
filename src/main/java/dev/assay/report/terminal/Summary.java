package dev.assay.report.terminal;

import static java.util.Objects.requireNonNull;

import dev.assay.history.RunCheck;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import dev.assay.model.Notice;
import dev.assay.model.run.GradedSubmission;
import dev.assay.model.run.Run;
import dev.assay.model.run.RunView;
import dev.assay.model.run.ShrunkFailure;
import dev.assay.model.run.TestResult;
import dev.assay.report.ReportFolder;
import dev.assay.report.causes.Causes;
import dev.assay.report.causes.NextStep;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the terminal shows after a run. */
public final class Summary {
  private static final int SUBMISSIONS = 15;
  private static final int FAILURES = 10;
  private static final int FAILURES_OF_A_FILE = 3;
  private static final int WARNINGS = 5;

  private final Terminal terminal;
  private final ReportFolder.Written written;
  private final RunView run;
  private final SuiteRemarks suite;

  public Summary(Terminal terminal, ReportFolder.Written written) {
    this.terminal = terminal;
    this.written = written;
    run = written.run();
    suite = new SuiteRemarks(terminal, written);
  }

  /** Prints the summary, or if quiet only what failed. */
  public void print(boolean quiet) {
    if (!quiet) {
      run.problems().forEach(problem -> new ProblemSummary(terminal, run, problem).print());
      printNotes();
      printShrunk();
      printRemarks();
      suite.printKnownFailures();
    }
    new ContestSummary(terminal, run).print(quiet);
    suite.printUnexpectedPasses();
    printFailures();
    suite.printRetries(quiet);
    printWithheld();
    if (!quiet || !written.passed() || run.withheld().stream().anyMatch(Summary::needsSettling)) {
      printEnding();
    }
  }

  private static boolean needsSettling(GradedSubmission one) {
    return one.author().isContestant();
  }

  /** One line for each cause. */
  public void printWithheld() {
    Map<List<Object>, List<GradedSubmission>> byCause =
        run.withheld().stream()
            .filter(Summary::needsSettling)
            .collect(
                Collectors.groupingBy(
                    one -> List.of(one.problem(), one.withheld()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    if (!byCause.isEmpty()) {
      terminal.print("Withheld:");
    }
    terminal.printSome(
        List.copyOf(byCause.values()),
        SUBMISSIONS,
        alike ->
            terminal.print(
                "  %s: %s: %s"
                    .formatted(
                        alike.get(0).problem(),
                        Texts.some(alike.stream().map(GradedSubmission::label).toList(), 3),
                        alike.get(0).withheld().orElseThrow().describe())),
        "submissions.csv");
  }

  public void printShrunk() {
    List<ShrunkFailure> all = run.shrunk();
    if (!all.isEmpty()) {
      terminal.print("Smallest failing inputs:");
    }
    Set<String> remarks = new LinkedHashSet<>();
    terminal.printSome(
        all,
        SUBMISSIONS,
        failure -> {
          GradedSubmission one = run.submissions().get(failure.submission());
          String input =
              failure.pair() == null
                  ? failure.file()
                  : "'" + Texts.cut(failure.shownInput().strip(), 100) + "'";
          terminal.printItem(
              one.problem() + ": " + one.name() + ": " + failure.verdict() + " on " + input);
          remarks.addAll(
              failure.remark().lines().map(remark -> one.problem() + ": " + remark).toList());
        },
        "shrunk.csv");
    remarks.forEach(terminal::printItem);
  }

  /** Prints what needs attention and is no check. */
  public void printRemarks() {
    printWarnings();
    new ReviewSummary(terminal, run, written.causes()).print();
  }

  private void printNotes() {
    run.notices(Notice.Level.NOTE).forEach(note -> terminal.print("note: " + note.message()));
  }

  private void printWarnings() {
    // A doubt is printed with the results that are withheld for it.
    boolean withholds = !run.withheld().isEmpty();
    terminal.printSome(
        run.warnings().stream()
            .filter(
                one ->
                    !withholds
                        || one.affects() == Notice.Affects.NOTHING
                        || one.affects() == Notice.Affects.TOTALS)
            .toList(),
        WARNINGS,
        warning -> terminal.print("warning: " + warning.message()),
        "notices.csv");
  }

  /** Where a reference fails too many cases to list, their symptoms stand for them. */
  public void printFailures() {
    List<RunCheck> failed =
        new ArrayList<>(
            written.checks().stream()
                .filter(RunCheck::isCountedAsFailed)
                .sorted(Comparator.comparing(RunCheck::status).reversed())
                .toList());
    Predicate<RunCheck> hasSymptom =
        check ->
            check.result() != null
                && requireNonNull(check.result()).isFailedRun()
                && !requireNonNull(check.result()).hasDataFault();
    Set<String> grouped =
        failed.stream().filter(hasSymptom).mapToLong(RunCheck::failedCases).sum() > FAILURES
            ? failed.stream().filter(hasSymptom).map(RunCheck::problem).collect(Collectors.toSet())
            : Set.of();
    int count = failed.size();
    failed.removeIf(hasSymptom.and(check -> grouped.contains(check.problem())));
    List<Causes.OfReference> symptoms = suite.untoldSymptoms(grouped);
    if (!failed.isEmpty() || !symptoms.isEmpty()) {
      terminal.print(Texts.count(count, "check") + " failed:");
    }
    terminal.printSome(failed, FAILURES, this::printFailure, "junit.xml");
    symptoms.forEach(suite::printSymptom);
    suite.printFindings(grouped);
  }

  private void printFailure(RunCheck check) {
    TestResult result = check.result();
    if (result == null) {
      boolean unusable = check.status() == RunCheck.Status.UNUSABLE;
      terminal.printItem(unusable ? "not graded: " + check.message() : check.describe());
      return;
    }
    Path file = run.run().settings().workspace().input().resolve(check.problem());
    String place =
        (Files.isDirectory(file) ? Folders.shown(file) : check.problem())
            + "/"
            + result.test().file();
    List<TestResult.Failure> failures = result.failures(FAILURES_OF_A_FILE);
    for (TestResult.Failure failure : failures) {
      String verdict = failure.verdict() + ", case " + failure.number();
      terminal.printItem(
          place + ":" + failure.line() + ": " + verdict + ": " + failure.detail().message());
    }
    long more = result.summary().cases() - result.summary().passed() - failures.size();
    if (more > 0) {
      terminal.printItem(place + ": and " + Texts.count(more, "more case"));
    }
    if (!result.test().fault().isEmpty()
        && failures.stream()
            .noneMatch(failure -> failure.detail().message().equals(result.test().fault()))) {
      terminal.printItem(place + ": " + result.test().fault());
    }
    if (result.retry() != null) {
      terminal.printItem(place + ": " + result.retryRemark());
    }
    if (!result.hint().isEmpty()) {
      terminal.printItem(place + ": hint: " + result.hint());
    }
  }

  /** How the run differs from the one that it is compared with, as the end of a sentence. */
  public String changes() {
    String earlier = written.comparedWith();
    return earlier.isEmpty() ? "" : "; since " + earlier + ": " + written.changes().summary();
  }

  /** Such as "Run 7", with what it is limited to. */
  public String title() {
    Run own = run.run();
    String limit = own.isPartial() ? " (partial: " + own.settings().only().describe() + ")" : "";
    return "Run "
        + own.id()
        + limit
        + (own.settings().label().isEmpty() ? "" : " (" + own.settings().label() + ")");
  }

  private void printEnding() {
    long known = suite.knownFailures();
    String passed =
        "all checks passed"
            + (known == 0 ? "" : ", but for " + Texts.count(known, "known failure"));
    Optional<String> next = NextStep.of(run, written.causes());
    String state =
        written.passed()
            ? next.orElse(passed)
            : "FAILED" + next.map(step -> "; " + step).orElse("");
    String folder = Folders.shown(written.folder());
    terminal.print(title() + ": " + state + changes() + ". Reports: " + folder);
  }
}
