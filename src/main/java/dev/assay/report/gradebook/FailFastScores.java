package dev.assay.report.gradebook;

import dev.assay.model.Grade;
import dev.assay.model.GradedSubmission;
import dev.assay.model.RunView;
import dev.assay.model.TestResult;
import dev.assay.model.Verdict;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the scores that {@code --fail-fast} may have lowered. A scored package loses nothing by
 * skipped tests, but a run does not store how a problem was scored. So a problem is taken to score
 * the share of tests passed, unless one of its results rules that out.
 */
final class FailFastScores {
  private static final double FULL_SHARE = 100;
  private static final double ROUNDING = 1e-3;

  private FailFastScores() {}

  /** The numbers of the submissions whose score may be too low. */
  static Set<Integer> lowered(RunView run, List<String> problems) {
    Set<Integer> lowered = new HashSet<>();
    for (String problem : run.run().settings().failFast() ? problems : List.<String>of()) {
      Set<Integer> cutShort = new HashSet<>();
      boolean byShare = true;
      for (GradedSubmission one : run.submissions()) {
        if (one.problem().equals(problem) && one.grade().score() != null) {
          List<TestResult> results = run.results(one.number());
          byShare &= mayBeShare(one.grade(), results);
          if (results.stream().anyMatch(result -> result.verdict() == Verdict.SKIPPED)) {
            cutShort.add(one.number());
          }
        }
      }
      lowered.addAll(byShare ? cutShort : Set.of());
    }
    return lowered;
  }

  private static boolean mayBeShare(Grade grade, List<TestResult> results) {
    // Only groups go on after skipping.
    boolean resumed =
        results.stream()
            .dropWhile(result -> result.verdict() != Verdict.SKIPPED)
            .anyMatch(result -> result.verdict() == Verdict.AC);
    if (resumed || !Double.valueOf(FULL_SHARE).equals(grade.maxScore())) {
      return false;
    }
    Double score = grade.score();
    boolean wholeTests =
        results.stream().allMatch(one -> one.summary().points() == null && !one.hasDataFault());
    return score == null
        || !wholeTests
        || Math.abs(score * grade.tests() - FULL_SHARE * grade.testsPassed())
            <= ROUNDING * grade.tests();
  }
}
