package dev.assay.report.terminal;

import dev.assay.io.Texts;
import dev.assay.model.Verdict;
import dev.assay.model.problem.Submission;
import dev.assay.model.run.Grade;
import dev.assay.model.run.GradedProblem;
import dev.assay.model.run.GradedSubmission;
import dev.assay.model.run.GroupGrade;
import dev.assay.model.run.RunView;
import dev.assay.model.run.TestResult;
import dev.assay.model.run.TestTime;
import dev.assay.report.html.GroupTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** What the terminal shows of one problem's submissions. */
record ProblemSummary(Terminal terminal, RunView run, GradedProblem problem) {
  private static final int SUBMISSIONS = 15;
  private static final int GROUPS = 20;

  void print() {
    List<GradedSubmission> submissions = run.submissions(problem);
    printHeading(submissions);
    if (submissions.size() == 1
        && submissions.get(0).author().role() == Submission.Role.REFERENCE) {
      // A reference alone is under test, and is not competing for a score.
      List<String> row = row(submissions.get(0));
      terminal.table(
          "  ",
          List.of(
              List.of(
                  submissions.get(0).toolchain().isEmpty()
                      ? row.get(0)
                      : submissions.get(0).entry(),
                  row.get(1),
                  row.get(2),
                  row.get(4))));
      return;
    }
    List<GradedSubmission> listed = submissions;
    if (submissions.size() > SUBMISSIONS) {
      printCounts(submissions);
      listed = submissions.stream().filter(ProblemSummary::isJury).toList();
    }
    terminal.table("  ", listed.stream().map(this::row).toList());
    printMargins(submissions.stream().filter(ProblemSummary::isJury).toList());
    printAdjusted(submissions.stream().filter(GradedSubmission::isAdjusted).toList());
    GroupTable.of(listed, listed.size(), GROUPS).ifPresent(this::printGroups);
    if (submissions.size() > SUBMISSIONS
        && submissions.stream().anyMatch(one -> !isJury(one) && !one.grade().groups().isEmpty())) {
      terminal.printItem("the contestants' scores by group are in groups.csv");
    }
  }

  /** How far the jury's programs are from the time limit, on both sides. */
  private void printMargins(List<GradedSubmission> jury) {
    Map<GradedSubmission, TestTime> times = new LinkedHashMap<>();
    jury.forEach(
        one ->
            TestTime.slowest(run.results(one.number()), problem)
                .ifPresent(time -> times.put(one, time)));
    times.entrySet().stream()
        .filter(one -> one.getKey().grade().passesAll() && one.getValue().millis() > 0)
        .max(Map.Entry.comparingByValue(Comparator.comparingDouble(TestTime::share)))
        .ifPresent(
            one ->
                terminal.printItem(
                    "the slowest accepted program, %s, takes %s: %s of the time limit"
                        .formatted(
                            one.getKey().label(),
                            Texts.seconds(one.getValue().millis()),
                            one.getValue().ofLimit())));
    times.forEach(
        (one, time) -> {
          if (time.share() > 1 && !one.grade().passesAll()) {
            terminal.printItem(
                "%s takes at least %s: %s times the time limit"
                    .formatted(
                        one.label(),
                        Texts.seconds(time.millis()),
                        Texts.number(Math.floor(10.0 * time.millis() / time.limitMillis()) / 10)));
          }
        });
  }

  private void printAdjusted(List<GradedSubmission> adjusted) {
    terminal.printSome(
        adjusted,
        SUBMISSIONS,
        one ->
            terminal.printItem(
                "%s: final score %s (%s)"
                    .formatted(one.label(), Texts.score(one.finalScore()), one.adjustmentRemark())),
        "submissions.csv");
  }

  private static boolean isJury(GradedSubmission submission) {
    return submission.author().role() == Submission.Role.JURY;
  }

  private void printHeading(List<GradedSubmission> submissions) {
    List<TestResult> widest =
        submissions.stream()
            .limit(SUBMISSIONS)
            .map(one -> run.results(one.number()))
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of());
    boolean programs = submissions.stream().anyMatch(one -> !one.toolchain().isEmpty());
    long cases = widest.stream().mapToLong(result -> result.summary().cases()).sum();
    boolean ofUnitTests = !widest.isEmpty() && widest.get(0).test().extras().unit() != null;
    String size =
        ofUnitTests
            ? Texts.count(widest.size(), "unit test")
            : Texts.count(widest.size(), "file") + ", " + Texts.count(cases, "case");
    String limit =
        Texts.seconds(problem.timeLimit().millis()) + ", from " + problem.timeLimit().source();
    terminal.print(problem.name() + ": " + size + (programs ? "; time limit " + limit : ""));
  }

  private void printCounts(List<GradedSubmission> submissions) {
    Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
    submissions.forEach(one -> counts.merge(one.grade().verdict(), 1, Integer::sum));
    StringJoiner verdicts = new StringJoiner(", ");
    counts.forEach((verdict, count) -> verdicts.add(count + " " + verdict));
    terminal.print("  " + submissions.size() + " submissions: " + verdicts);
  }

  private List<String> row(GradedSubmission submission) {
    Grade grade = submission.grade();
    List<TestResult> results = run.results(submission.number());
    String cases =
        results.stream().mapToLong(result -> result.summary().passed()).sum()
            + "/"
            + results.stream().mapToLong(result -> result.summary().cases()).sum()
            + " cases";
    List<String> remarks = new ArrayList<>();
    if (results.isEmpty()) {
      remarks.add(Texts.cut(grade.message(), 70));
    } else if (isJury(submission) && grade.asExpected() != null) {
      remarks.add(grade.asExpected() ? "as expected" : "NOT as expected");
    } else if (isJury(submission) && run.run().isPartial()) {
      remarks.add("needs a whole run");
    }
    if (submission.withheld().isPresent()) {
      remarks.add("withheld");
    }
    if (isJury(submission)) {
      slowest(results).ifPresent(remarks::add);
    }
    return List.of(
        submission.label(),
        grade.verdict().name(),
        results.isEmpty() ? "" : cases,
        grade.score() == null || submission.isCutShort(run)
            ? ""
            : "score " + Texts.score(grade.score()),
        String.join("; ", remarks));
  }

  /** A run that was stopped has no time of its own. */
  private Optional<String> slowest(List<TestResult> results) {
    for (TestResult result : results) {
      if (result.verdict() == Verdict.TLE) {
        return Optional.of("over the limit on " + result.test().file());
      }
    }
    return TestTime.slowest(results, problem)
        .map(time -> "slowest " + Texts.seconds(time.millis()) + " on " + time.file());
  }

  private void printGroups(GroupTable groups) {
    List<List<String>> table = new ArrayList<>();
    table.add(line("group", groups.columns().stream().map(GroupTable.Column::label)));
    if (groups.columns().stream().anyMatch(column -> column.maxScore() != null)) {
      table.add(line("out of", groups.columns().stream().map(one -> Texts.score(one.maxScore()))));
    }
    for (GroupTable.Row row : groups.rows()) {
      table.add(line(row.submission().label(), row.cells().stream().map(ProblemSummary::cell)));
    }
    terminal.table("    ", table);
    if (groups.groupsLeftOut() > 0) {
      terminal.print(
          "    and " + Texts.count(groups.groupsLeftOut(), "more group") + " in groups.csv");
    }
  }

  private static List<String> line(String heading, Stream<String> cells) {
    return Stream.concat(Stream.of(heading), cells).toList();
  }

  private static String cell(GroupGrade group) {
    return (Texts.score(group.score()) + " " + group.verdict()).strip();
  }
}
