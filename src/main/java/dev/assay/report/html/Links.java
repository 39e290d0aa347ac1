package dev.assay.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.assay.contest.Scoreboard;
import dev.assay.history.RunCheck;
import dev.assay.io.FileNames;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import dev.assay.model.problem.Submission;
import dev.assay.model.run.GradedSubmission;
import dev.assay.model.run.RunSettings;
import dev.assay.model.run.RunView;
import dev.assay.model.run.TestResult;
import dev.assay.model.task.FailureDetail;
import dev.assay.report.causes.Cause;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the page says most of each submission, and what its filter knows a submission by. */
public final class Links {
  private final RunView run;
  private final Map<Integer, String> anchors = new HashMap<>();
  private final Map<List<String>, GradedSubmission> byName = new HashMap<>();
  private final Map<List<String>, String> byTest = new HashMap<>();
  private final Map<String, String> pages = new HashMap<>();

  /** The best place is a failure with the submission's own verdict, then any, then its row. */
  Links(RunView run, FailureList failures, List<Grid> grids, boolean hasFeedback) {
    this.run = run;
    Set<String> taken = new HashSet<>();
    for (GradedSubmission one : run.submissions()) {
      byName.put(List.of(one.problem(), one.name()), one);
      if (hasFeedback && one.author().isContestant()) {
        pages.computeIfAbsent(
            one.author().name(),
            name -> "feedback/" + encoded(FileNames.free(name, taken)) + ".html");
      }
    }
    failures
        .items()
        .forEach(
            item ->
                byTest.putIfAbsent(
                    List.of(item.submission().problem(), item.submission().name(), item.file()),
                    item.anchor()));
    failures
        .items()
        .forEach(
            item ->
                byTest.putIfAbsent(
                    List.of(item.submission().problem(), item.file()), item.anchor()));
    for (FailureList.Item item : failures.items()) {
      if (item.verdict() == item.submission().grade().verdict()) {
        anchors.putIfAbsent(item.submission().number(), item.anchor());
      }
    }
    failures
        .items()
        .forEach(item -> anchors.putIfAbsent(item.submission().number(), item.anchor()));
    for (Grid grid : grids) {
      grid.rows().forEach(row -> anchors.putIfAbsent(row.submission().number(), rowId(row)));
    }
  }

  public static String rowId(Grid.Row row) {
    return "s" + row.submission().number();
  }

  /** Null if the page has nothing of the submission. */
  public @Nullable String to(GradedSubmission submission) {
    String anchor = anchors.get(submission.number());
    return anchor == null ? null : "#" + anchor;
  }

  /** Leads to the first of a contestant's submissions that fails, or else to the first. */
  public @Nullable String to(Scoreboard.Row row) {
    return row.best().values().stream()
        .min(Comparator.comparing(Links::isPassing))
        .map(this::to)
        .orElse(null);
  }

  /** Leads to the failure or the submission that a check is about. */
  public @Nullable String to(RunCheck check) {
    TestResult result = check.result();
    GradedSubmission one = byName.get(List.of(check.problem(), check.name()));
    if (check.isFinding()) {
      return "#changes";
    }
    return result != null
        ? toFailure(check.problem(), result.test().file())
        : one == null ? null : to(one);
  }

  /** Leads to the first failure on a test, which is the reference's if it has one. */
  public @Nullable String toFailure(String problem, String test) {
    String anchor =
        byTest.getOrDefault(
            List.of(problem, Submission.REFERENCE, test), byTest.get(List.of(problem, test)));
    return anchor == null ? null : "#" + anchor;
  }

  /** A student's own page, if it has been written. */
  public @Nullable String toPageOf(String contestant) {
    return pages.get(contestant);
  }

  /** The file of an input that is too long to be shown, if it is there. */
  public @Nullable String toInput(FailureList.Item item) {
    if (item.detail().input().length() < FailureDetail.INPUT_LENGTH / 2) {
      return null;
    }
    RunSettings settings = run.run().settings();
    Path problem = Path.of(item.submission().problem());
    Path page = settings.workspace().reports().resolve("run");
    return Stream.concat(
            Stream.of(settings.workspace().input()),
            settings.problems().stream()
                .map(settings.workspace().input()::resolve)
                .flatMap(given -> Stream.of(Folders.parent(given), given)))
        .map(folder -> folder.resolve(problem).resolve(item.file()))
        .filter(Files::isRegularFile)
        .findFirst()
        .map(file -> encoded(page.relativize(file).toString()))
        .orElse(null);
  }

  private static String encoded(String path) {
    return URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  /** The score that counts, but none that lacks the tests which --fail-fast skipped. */
  public String score(GradedSubmission one) {
    return Texts.score(one.isCutShort(run) ? null : one.finalScore());
  }

  public static boolean isPassing(GradedSubmission submission) {
    return submission.grade().passesAll();
  }

  public static boolean isPassing(Scoreboard.Row row) {
    return row.best().values().stream().allMatch(Links::isPassing);
  }

  public static String words(GradedSubmission submission) {
    return String.join(" ", submission.problem(), submission.name(), submission.author().name());
  }

  public static String wordsAndVerdict(GradedSubmission submission) {
    return words(submission) + " " + submission.grade().verdict();
  }

  public static String words(Cause cause) {
    String names = cause.submissions().stream().map(Links::words).collect(joining(" "));
    return names + " " + String.join(" ", cause.tests()) + " " + cause.symptom().verdict();
  }

  public static String words(Scoreboard.Row row) {
    return row.best().values().stream().map(Links::wordsAndVerdict).collect(joining(" "));
  }
}
