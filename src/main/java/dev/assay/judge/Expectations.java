package dev.assay.judge;

import static java.util.stream.Collectors.joining;

import dev.assay.model.Expectation;
import dev.assay.model.TestResult;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Holds a jury program to what is demanded of it. */
final class Expectations {
  private Expectations() {}

  /** The package format knows AC, WA, TLE and RTE; memory and output limits count as crashes. */
  static Verdict inFourVerdicts(Verdict verdict) {
    return verdict == Verdict.MLE || verdict == Verdict.OLE
        ? Verdict.RTE
        : verdict == Verdict.SKIPPED ? Verdict.WA : verdict;
  }

  /**
   * The first demand that is not met.
   *
   * @param scores the scores of groups by name; the submission's is under the empty name
   * @param best the best score possible
   */
  static Optional<String> missed(
      List<Expectation> expectations,
      List<TestResult> results,
      Verdict overall,
      Map<String, Double> scores,
      double best) {
    for (Expectation expectation : expectations) {
      List<TestResult> covered =
          results.stream().filter(result -> expectation.covers(result.test().file())).toList();
      Optional<String> miss =
          verdicts(expectation, covered).or(() -> total(expectation, overall, scores, best));
      if (miss.isPresent()) {
        return miss.map(text -> "not as " + expectation.rule() + " requires: " + text);
      }
    }
    return Optional.empty();
  }

  private static Optional<String> verdicts(Expectation expectation, List<TestResult> covered) {
    for (TestResult result : covered) {
      if (!expectation.permitted().isEmpty()
          && !isIn(result.verdict(), expectation.permitted())
          && result.verdict() != Verdict.SKIPPED
          && !result.verdict().isDataFault()) {
        return Optional.of(result.verdict() + " on " + result.test().file());
      }
    }
    if (covered.stream().anyMatch(result -> result.verdict() == Verdict.SKIPPED)) {
      // What is required may be among the tests that --fail-fast left out.
      return Optional.empty();
    } else if (!expectation.required().isEmpty()
        && covered.stream().noneMatch(result -> isIn(result.verdict(), expectation.required()))) {
      return Optional.of(
          "no test gave "
              + expectation.required().stream()
                  .sorted()
                  .map(Verdict::name)
                  .collect(joining(" or ")));
    } else if (!expectation.message().isEmpty()
        && covered.stream()
            .noneMatch(result -> result.outcome().message().contains(expectation.message()))) {
      return Optional.of("no message of the checker contains '" + expectation.message() + "'");
    }
    return Optional.empty();
  }

  private static boolean isIn(Verdict verdict, Set<Verdict> verdicts) {
    return verdicts.contains(verdict)
        || (verdict != Verdict.SKIPPED && verdicts.contains(inFourVerdicts(verdict)));
  }

  private static Optional<String> total(
      Expectation expectation, Verdict overall, Map<String, Double> scores, double best) {
    Double score = scores.get("");
    if (expectation.total() instanceof Expectation.Overall wanted
        && !isIn(overall, wanted.verdicts())) {
      return Optional.of("its verdict is " + overall);
    } else if (expectation.total() instanceof Expectation.Partial) {
      return overall != Verdict.AC || score == null
          ? Optional.of("its verdict is " + overall)
          : Math.abs(score - best) < Scorer.EPSILON
              ? Optional.of("it has the best score")
              : Optional.empty();
    } else if (expectation.total() instanceof Expectation.Between range) {
      Pattern scope = expectation.scope();
      List<Double> concerned =
          scores.entrySet().stream()
              .filter(
                  entry ->
                      scope == null
                          ? entry.getKey().isEmpty()
                          : scope.matcher(entry.getKey()).matches())
              .map(Map.Entry::getValue)
              .toList();
      return concerned.isEmpty()
          ? Optional.of("there is no such score")
          : concerned.stream()
              .filter(
                  value ->
                      value < range.low() - Scorer.EPSILON || value > range.high() + Scorer.EPSILON)
              .findFirst()
              .map(value -> "its score is " + Texts.number(value));
    }
    return Optional.empty();
  }
}
