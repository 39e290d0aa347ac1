package dev.assay.cli;

import dev.assay.batch.Grading;
import dev.assay.batch.Progress;
import dev.assay.model.Grade;
import dev.assay.model.GradedSubmission;
import dev.assay.model.Run;
import dev.assay.model.RunView;
import dev.assay.model.TestResult;
import dev.assay.model.Texts;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import dev.assay.report.html.Pages;
import dev.assay.store.Database;
import dev.assay.store.Runs;
import java.io.IOException;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "List the runs, or follow one submission or test file through them.",
    footer = {
      "",
      "Examples:",
      "  assay history",
      "  assay history --submission team-01",
      "  assay history --problem slot-machine --file chains.in"
    })
final class HistoryCommand extends WorkspaceCommand {
  @Option(
      names = "--submission",
      paramLabel = "NAME",
      description = "Follow this submission, or this contestant's.")
  @Nullable String submission;

  @Option(names = "--file", paramLabel = "FILE", description = "Follow this test file.")
  @Nullable String file;

  @Option(names = "--problem", paramLabel = "NAME", description = "Follow this problem only.")
  @Nullable String problem;

  @Option(names = "--last", paramLabel = "N", description = "Look at the last N runs only.")
  int last = Integer.MAX_VALUE;

  @Override
  int execute(Terminal terminal) throws IOException {
    require(last >= 1, "--last must be at least 1");
    if (!Database.existsIn(workspace().state())) {
      terminal.print("There are no runs yet.");
      return ExitStatus.OK;
    }
    try (Grading grading = history(terminal, Progress.SILENT)) {
      List<Run> all = grading.runs().all();
      List<Run> runs = all.subList(Math.max(0, all.size() - last), all.size());
      terminal.table(
          "",
          submission == null && file == null && problem == null
              ? list(runs, grading.runs())
              : follow(runs, grading.runs()));
      return ExitStatus.OK;
    }
  }

  private static String started(Run run) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
        .format(run.started().atZone(ZoneId.systemDefault()));
  }

  private static List<List<String>> list(List<Run> runs, Runs store) {
    int baseline = store.baseline().map(Run::id).orElse(0);
    List<List<String>> rows =
        new ArrayList<>(
            List.of(
                List.of("run", "started", "status", "duration", "tests passed", "cases passed")));
    for (Run run : runs) {
      Run.Totals totals = run.totals();
      List<String> row =
          new ArrayList<>(
              List.of(
                  Integer.toString(run.id()),
                  started(run),
                  run.status().name().toLowerCase(Locale.ROOT)));
      if (run.status() == Run.Status.FINISHED) {
        row.addAll(
            List.of(
                Texts.seconds(run.durationMillis()),
                totals.testsPassed() + "/" + totals.tests(),
                totals.casesPassed() + "/" + totals.cases(),
                run.id() == baseline ? "baseline" : ""));
      }
      rows.add(row);
    }
    return rows;
  }

  private List<List<String>> follow(List<Run> runs, Runs store) {
    List<List<String>> rows =
        new ArrayList<>(
            List.of(
                List.of(
                    "run",
                    "started",
                    "problem",
                    "submission",
                    file == null ? "score" : "file",
                    "verdict",
                    "passed",
                    "cpu")));
    for (Run run : runs.stream().filter(one -> one.status() == Run.Status.FINISHED).toList()) {
      RunView view = store.view(run);
      for (GradedSubmission one : view.submissions().stream().filter(this::isFollowed).toList()) {
        List<TestResult> results = view.results(one.number());
        Grade grade = one.grade();
        if (file == null) {
          rows.add(
              row(
                  run,
                  one,
                  Pages.score(grade.score()),
                  grade.verdict(),
                  grade.testsPassed() + "/" + grade.tests() + " tests",
                  results));
        }
        for (TestResult result : results) {
          if (file != null
              && (one.problem() + "/" + result.test().file())
                  .matches("(?s)(.*/)?" + Pattern.quote(file.replaceFirst("^input/", "")))) {
            rows.add(
                row(
                    run,
                    one,
                    result.test().file(),
                    result.verdict(),
                    result.outcome().passed() + "/" + result.outcome().cases() + " cases",
                    List.of(result)));
          }
        }
      }
    }
    require(rows.size() > 1, "no finished run has such a submission or file");
    return rows;
  }

  private boolean isFollowed(GradedSubmission one) {
    return (problem == null || problem.equals(one.problem()))
        && (submission == null
            || submission.equals(one.name())
            || submission.equals(one.author().name()));
  }

  private static List<String> row(
      Run run,
      GradedSubmission one,
      String subject,
      Verdict verdict,
      String passed,
      List<TestResult> results) {
    OptionalLong cpu =
        results.stream()
            .flatMap(result -> Stream.ofNullable(result.outcome().usage()))
            .mapToLong(Usage::cpuMillis)
            .max();
    return List.of(
        Integer.toString(run.id()),
        started(run),
        one.problem(),
        one.name(),
        subject,
        verdict.name(),
        passed,
        cpu.isPresent() ? cpu.getAsLong() + " ms" : "");
  }
}
