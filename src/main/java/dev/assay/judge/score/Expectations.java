package dev.assay.judge.score;

import static java.util.stream.Collectors.joining;

import dev.assay.io.Texts;
import dev.assay.model.Points;
import dev.assay.model.Verdict;
import dev.assay.model.problem.Expectation;
import dev.assay.model.run.GroupGrade;
import dev.assay.model.run.TestResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that a jury program got the verdicts and scores that its problem demands. */
public final class Expectations {
  private Expectations() {}

  /** The package format knows AC, WA, TLE and RTE; memory and output limits count as crashes. */
  public static Verdict inFourVerdicts(Verdict verdict) {
    return switch (verdict) {
      case MLE, OLE -> Verdict.RTE;
      case SKIPPED -> Verdict.WA;
      default -> verdict;
    };
  }

  /** Whether a failure on any one test meets or breaks each demand that needs some test to fail. */
  public static boolean areSettledBy(List<Expectation> expectations, Verdict failure) {
    for (Expectation one : expectations) {
      boolean ofAnyTest = one.scope() == null && one.message().isEmpty();
      boolean broken = !one.permitted().isEmpty() && !isIn(failure, one.permitted());
      boolean needsTests =
          !one.required().isEmpty()
              || !one.message().isEmpty()
              || one.total() instanceof Expectation.WorstTest;
      if (needsTests && !(ofAnyTest && (broken || isIn(failure, one.required())))) {
        return false;
      }
    }
    return true;
  }

  /** The first demand that is not met; {@code best} is the best score possible. */
  static Optional<String> missed(
      List<Expectation> expectations, List<TestResult> results, Score score, double best) {
    for (Expectation expectation : expectations) {
      List<TestResult> covered = covered(expectation, results);
      Optional<String> miss =
          forbidden(expectation.permitted(), covered)
              .or(() -> lacking(expectation, covered))
              .or(() -> worstTest(expectation, covered))
              .or(() -> total(expectation, score, best))
              .or(() -> costlyFailure(expectation, results, score, best));
      if (miss.isPresent()) {
        return miss.map(text -> describe(expectation, text));
      }
    }
    return Optional.empty();
  }

  /** The first demand that the results of some tests break, whatever the others would give. */
  static Optional<String> missedInPart(
      List<Expectation> expectations, List<TestResult> results, boolean forgivesFailures) {
    for (Expectation expectation : expectations) {
      Optional<String> miss = forbidden(expectation.permitted(), covered(expectation, results));
      if (miss.isEmpty() && !forgivesFailures && demandsAcceptance(expectation)) {
        miss = forbidden(Set.of(Verdict.AC), results);
      }
      if (miss.isPresent()) {
        return miss.map(text -> describe(expectation, text));
      }
    }
    return Optional.empty();
  }

  /** Whether a demand that the results of some tests do not break needs the other tests. */
  static boolean needsOtherTests(Expectation expectation, List<TestResult> results) {
    boolean totalHolds =
        expectation.total() instanceof Expectation.Any
            || (demandsAcceptance(expectation) && forbidden(Set.of(Verdict.AC), results).isEmpty());
    return !totalHolds || lacking(expectation, covered(expectation, results)).isPresent();
  }

  private static boolean demandsAcceptance(Expectation expectation) {
    return expectation.total() instanceof Expectation.Overall overall
        && overall.verdicts().equals(Set.of(Verdict.AC));
  }

  private static List<TestResult> covered(Expectation expectation, List<TestResult> results) {
    return results.stream().filter(result -> expectation.covers(result.test().file())).toList();
  }

  private static String describe(Expectation expectation, String miss) {
    return "not as " + expectation.rule() + " requires: " + miss;
  }

  private static Optional<String> forbidden(Set<Verdict> permitted, List<TestResult> covered) {
    for (TestResult result : covered) {
      if (!permitted.isEmpty()
          && !isIn(result.verdict(), permitted)
          && result.verdict() != Verdict.SKIPPED
          && !result.verdict().isDataFault()
          && !result.isExcused()) {
        return Optional.of(result.verdict() + " on " + result.test().file());
      }
    }
    return Optional.empty();
  }

  private static Optional<String> lacking(Expectation expectation, List<TestResult> covered) {
    if (!expectation.required().isEmpty()
        && covered.stream().noneMatch(result -> isIn(result.verdict(), expectation.required()))) {
      Stream<String> names = expectation.required().stream().sorted().map(Verdict::name);
      return Optional.of("no test gave " + names.collect(joining(" or ")));
    } else if (!expectation.message().isEmpty()
        && covered.stream()
            .noneMatch(result -> result.summary().message().contains(expectation.message()))) {
      return Optional.of("no message of the checker contains '" + expectation.message() + "'");
    }
    return Optional.empty();
  }

  /**
   * A grader may accept a program that fails a group, but it is then no right program. Where a
   * checker gives the points, even the best may fall short.
   */
  private static Optional<String> costlyFailure(
      Expectation expectation, List<TestResult> results, Score score, double best) {
    Double total = score.total();
    return demandsAcceptance(expectation)
            && total != null
            && Double.isFinite(best)
            && Math.abs(best - total) > Score.EPSILON
            && results.stream().allMatch(result -> result.summary().points() == null)
        ? forbidden(Set.of(Verdict.AC), results)
        : Optional.empty();
  }

  private static Optional<String> worstTest(Expectation expectation, List<TestResult> covered) {
    if (!(expectation.total() instanceof Expectation.WorstTest wanted)) {
      return Optional.empty();
    }
    Optional<TestResult> worthless =
        covered.stream().filter(Expectations::earnsNothing).findFirst();
    if (wanted.earnsPart()) {
      return worthless.map(result -> "it earns nothing on " + result.test().file());
    }
    return worthless.isPresent()
        ? Optional.empty()
        : Optional.of("it earns something on every test");
  }

  private static boolean earnsNothing(TestResult result) {
    Points points = result.summary().points();
    return result.verdict().isRejection() && (points == null || points.value() == 0);
  }

  private static boolean isIn(Verdict verdict, Set<Verdict> verdicts) {
    return verdicts.contains(verdict)
        || (verdict != Verdict.SKIPPED && verdicts.contains(inFourVerdicts(verdict)));
  }

  private static Optional<String> total(Expectation expectation, Score score, double best) {
    Optional<String> wrongVerdict = Optional.of("its verdict is " + score.verdict());
    Double total = score.total();
    if (expectation.total() instanceof Expectation.Overall wanted
        && !isIn(score.verdict(), wanted.verdicts())) {
      return wrongVerdict;
    } else if (expectation.total() instanceof Expectation.Partial) {
      if (score.verdict() != Verdict.AC || total == null) {
        return wrongVerdict;
      }
      return Math.abs(total - best) < Score.EPSILON
          ? Optional.of("it has the best score")
          : Optional.empty();
    } else if (expectation.total() instanceof Expectation.Between range) {
      return outside(range, scoresIn(expectation.scope(), score));
    }
    return Optional.empty();
  }

  private static List<Double> scoresIn(@Nullable Pattern scope, Score score) {
    if (scope == null) {
      return Stream.ofNullable(score.total()).toList();
    }
    List<Double> scores = new ArrayList<>();
    if (scope.matcher("secret").matches() && score.total() != null) {
      scores.add(score.total());
    }
    for (GroupGrade group : score.groups()) {
      if (scope.matcher(group.name()).matches() && group.score() != null) {
        scores.add(group.score());
      }
    }
    return scores;
  }

  private static Optional<String> outside(Expectation.Between range, List<Double> scores) {
    for (double value : scores) {
      if (value < range.low() - Score.EPSILON || value > range.high() + Score.EPSILON) {
        return Optional.of("its score is " + Texts.number(value));
      }
    }
    return scores.isEmpty() ? Optional.of("there is no such score") : Optional.empty();
  }
}
