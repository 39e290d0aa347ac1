package dev.assay.judge;

import static java.util.stream.Collectors.joining;

import dev.assay.compare.Comparisons;
import dev.assay.model.Outcome;
import dev.assay.model.Points;
import dev.assay.model.Scoring;
import dev.assay.model.TestResult;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.sandbox.Facts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Scores a legacy package by its tree of graders. */
final class LegacyScorer {
  private static final List<Verdict> WORST_FIRST =
      List.of(
          Verdict.JE,
          Verdict.RTE,
          Verdict.MLE,
          Verdict.TLE,
          Verdict.OLE,
          Verdict.WA,
          Verdict.SKIPPED);
  private static final Set<String> VERDICT_MODES =
      Set.of("worst_error", "no_errors", "first_error", "always_accept");
  private static final Set<String> SCORE_MODES = Set.of("sum", "avg", "min", "max");

  private final List<TestResult> results;
  private final Grader grader;

  /** Runs the package's own grader. */
  interface Grader {
    Facts run(List<String> args, String input) throws IOException, Score.Fault;
  }

  LegacyScorer(List<TestResult> results, Grader grader) {
    this.results = results;
    this.grader = grader;
  }

  Score score(Scoring.Group group) throws IOException, Score.Fault {
    List<Score> parts = new ArrayList<>();
    for (Scoring.Member member : group.members()) {
      Score part =
          member instanceof Scoring.Group inner
              ? score(inner)
              : ofTest(((Scoring.Leaf) member).test(), group);
      if (!part.verdict().isDataFault()) {
        parts.add(part);
        if (part.verdict() != Verdict.AC && group.stopsAtReject()) {
          break;
        }
      }
    }
    if (parts.isEmpty()) {
      return new Score(Verdict.AC, 0);
    }
    Score score = group.customGrader() ? custom(group, parts) : byFlags(group.graderFlags(), parts);
    if (score.verdict() == Verdict.AC
        && (score.value() < group.lowest() - Scorer.EPSILON
            || score.value() > group.highest() + Scorer.EPSILON)) {
      throw new Score.Fault(
          "the score "
              + Texts.number(score.value())
              + " of "
              + group.name()
              + " is outside its range");
    }
    return score;
  }

  private Score ofTest(int test, Scoring.Group group) {
    Outcome outcome = results.get(test).outcome();
    Points points = outcome.points();
    return new Score(
        outcome.verdict(),
        outcome.verdict() != Verdict.AC
            ? group.rejectScore()
            : points == null
                ? group.acceptScore()
                : points.value() * (points.multiplier() ? group.acceptScore() : 1));
  }

  private static Score byFlags(List<String> flags, List<Score> all) {
    List<Score> parts =
        flags.contains("ignore_sample") ? all.subList(all.size() - 1, all.size()) : all;
    List<Verdict> verdicts = parts.stream().map(Score::verdict).toList();
    Verdict verdict =
        switch (last(flags, VERDICT_MODES)) {
          case "always_accept" -> Verdict.AC;
          case "first_error" ->
              verdicts.stream().filter(one -> one != Verdict.AC).findFirst().orElse(Verdict.AC);
          default -> WORST_FIRST.stream().filter(verdicts::contains).findFirst().orElse(Verdict.AC);
        };
    DoubleSummaryStatistics scores = parts.stream().mapToDouble(Score::value).summaryStatistics();
    double value =
        switch (last(flags, SCORE_MODES)) {
          case "avg" -> scores.getAverage();
          case "min" -> scores.getMin();
          case "max" -> scores.getMax();
          default -> scores.getSum();
        };
    return new Score(
        flags.contains("accept_if_any_accepted") && verdicts.contains(Verdict.AC)
            ? Verdict.AC
            : verdict,
        value);
  }

  private static String last(List<String> flags, Set<String> among) {
    return flags.stream().filter(among::contains).reduce("", (earlier, later) -> later);
  }

  private Score custom(Scoring.Group group, List<Score> parts) throws IOException, Score.Fault {
    String input =
        parts.stream()
            .map(part -> Expectations.inFourVerdicts(part.verdict()) + " " + part.value() + "\n")
            .collect(joining());
    try (Facts facts = grader.run(group.graderFlags(), input)) {
      String output = facts.output().excerpt(Texts.VALUE_LENGTH).strip();
      Matcher answer = Pattern.compile("(AC|WA|RTE|TLE)\\s+(\\S+)").matcher(output);
      if (!facts.exitedWith(0)) {
        throw new Score.Fault(Texts.join("the grader " + facts.ending(), facts.lastErrors()));
      } else if (!answer.matches() || Comparisons.number(answer.group(2)).isEmpty()) {
        throw new Score.Fault("the grader printed '" + output + "', not a verdict and a score");
      }
      return new Score(Verdict.valueOf(answer.group(1)), Double.parseDouble(answer.group(2)));
    }
  }
}
