package dev.assay.model.run;

import dev.assay.model.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The CPU time of one program on one test, which may have a time limit of its own. */
public record TestTime(String file, Verdict verdict, long millis, int limitMillis) {
  /** Empty if no program ran. */
  public static Optional<TestTime> of(TestResult result, GradedProblem problem) {
    int own = result.test().extras().timeLimitMillis();
    int limit = own > 0 ? own : problem.timeLimit().millis();
    return result.millis().stream()
        .mapToObj(millis -> new TestTime(result.test().file(), result.verdict(), millis, limit))
        .findAny();
  }

  /** The one that takes the greatest share of its limit. */
  public static Optional<TestTime> slowest(List<TestResult> results, GradedProblem problem) {
    return results.stream()
        .flatMap(result -> of(result, problem).stream())
        .max(Comparator.comparingDouble(TestTime::share));
  }

  public double share() {
    return (double) millis / limitMillis;
  }

  /** As a percentage, which is only a lower bound if the program was stopped. */
  public String ofLimit() {
    return (verdict == Verdict.TLE && !waited() ? "\u2265 " : "") + Math.round(100 * share()) + "%";
  }

  /** Whether it was stopped for the time on the clock, and not for its CPU time. */
  public boolean waited() {
    return verdict == Verdict.TLE && share() < 0.9;
  }
}
