package dev.assay.judge;

import dev.assay.model.Points;
import dev.assay.model.Scoring;
import dev.assay.model.TestResult;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Scores a 2025-09 package by its groups. */
final class GroupScorer {
  private final List<TestResult> results;
  private final Scoring.Grouped scoring;
  private final Set<String> passed = new HashSet<>();
  private final Map<String, Double> scores = new LinkedHashMap<>();

  GroupScorer(List<TestResult> results, Scoring.Grouped scoring) {
    this.results = results;
    this.scoring = scoring;
  }

  /** The score of each group by its name, {@code secret} among them. */
  Map<String, Double> scores() throws Score.Fault {
    if (allPass(scoring.samples())) {
      passed.add("sample");
    }
    score(scoring.secret(), true);
    return scores;
  }

  private boolean allPass(List<Integer> tests) {
    return tests.stream()
        .map(test -> results.get(test).verdict())
        .allMatch(verdict -> verdict == Verdict.AC || verdict.isDataFault());
  }

  private double score(Scoring.Aggregate group, boolean parentRuns) throws Score.Fault {
    boolean runs = parentRuns && passed.containsAll(group.requires());
    List<Double> parts = new ArrayList<>();
    for (Scoring.Aggregate inner : group.groups()) {
      parts.add(score(inner, runs));
    }
    List<Integer> gradable =
        group.tests().stream().filter(test -> !results.get(test).verdict().isDataFault()).toList();
    for (int test : gradable) {
      parts.add(ofTest(results.get(test), group, gradable.size()));
    }
    if (runs
        && !parts.isEmpty()
        && allPass(gradable)
        && group.groups().stream().allMatch(inner -> passed.contains(inner.name()))) {
      passed.add(group.name());
    }
    double score =
        !runs
            ? 0
            : switch (group.aggregation()) {
              case PASS_FAIL -> passed.contains(group.name()) ? group.maxScore() : 0;
              case SUM -> parts.stream().mapToDouble(Double::doubleValue).sum();
              case MIN -> parts.stream().mapToDouble(Double::doubleValue).min().orElse(0);
            };
    if (score > group.maxScore() + Scorer.EPSILON) {
      throw new Score.Fault(
          "the score " + Texts.number(score) + " of " + group.name() + " is above its max_score");
    }
    scores.put(group.name(), score);
    return score;
  }

  private static double ofTest(TestResult result, Scoring.Aggregate group, int tests)
      throws Score.Fault {
    double most =
        group.aggregation() == Scoring.Aggregation.SUM
            ? group.maxScore() / tests
            : group.maxScore();
    Points points = result.outcome().points();
    String fault;
    if (result.verdict() != Verdict.AC) {
      return 0;
    } else if (points == null) {
      if (Double.isFinite(most)) {
        return most;
      }
      fault = "wrote no score.txt, which an unbounded group needs";
    } else if (group.aggregation() == Scoring.Aggregation.PASS_FAIL) {
      fault = "gave a score in a pass-fail group";
    } else if (points.multiplier() && Double.isInfinite(most)) {
      fault = "wrote score_multiplier.txt in an unbounded group";
    } else if (points.value() < 0
        || points.value() > (points.multiplier() ? 1 : most + Scorer.EPSILON)) {
      fault =
          "gave "
              + Texts.number(points.value())
              + ", outside 0 to "
              + Texts.number(points.multiplier() ? 1 : most);
    } else {
      return points.multiplier() ? points.value() * most : points.value();
    }
    throw new Score.Fault(result.test().file() + ": the checker " + fault);
  }
}
