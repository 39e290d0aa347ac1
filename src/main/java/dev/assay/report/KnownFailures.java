package dev.assay.report;

import dev.assay.model.GradedProblem;
import dev.assay.model.RunView;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the failed checks that the last night to have their problem reported too. */
public final class KnownFailures {
  private KnownFailures() {}

  /** The names of those checks, by problem. The nights come newest first. */
  public static Map<String, Set<String>> of(RunView now, Iterator<? extends RunView> nights) {
    Map<String, Map<String, Long>> open = failures(now);
    Set<String> graded = problems(now);
    Map<String, Set<String>> known = new HashMap<>();
    while (!open.isEmpty() && nights.hasNext()) {
      RunView night = nights.next();
      Set<String> had = problems(night);
      night.notices().forEach(notice -> had.add(notice.problem()));
      // A fault outside the graded problems would have shown in any night of the whole workspace.
      if (night.run().settings().problems().isEmpty()) {
        open.keySet().stream().filter(problem -> !graded.contains(problem)).forEach(had::add);
      }
      had.retainAll(open.keySet());
      Map<String, Map<String, Long>> reported = had.isEmpty() ? Map.of() : failures(night);
      for (String problem : had) {
        Map<String, Long> then = reported.getOrDefault(problem, Map.of());
        open.getOrDefault(problem, Map.of())
            .forEach(
                (check, weight) -> {
                  if (weight <= then.getOrDefault(check, 0L)) {
                    known.computeIfAbsent(problem, unused -> new HashSet<>()).add(check);
                  }
                });
      }
      open.keySet().removeAll(had);
    }
    return known;
  }

  private static Set<String> problems(RunView run) {
    return run.problems().stream()
        .map(GradedProblem::name)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** How much has failed under each problem and name: the checks, and their failed cases. */
  private static Map<String, Map<String, Long>> failures(RunView run) {
    Map<String, Map<String, Long>> failures = new HashMap<>();
    for (RunCheck check : RunChecks.ofResults(run)) {
      if (check.status() == RunCheck.Status.FAILED) {
        failures
            .computeIfAbsent(check.problem(), unused -> new HashMap<>())
            .merge(check.name(), 1 + check.failedCases(), Long::sum);
      }
    }
    return failures;
  }
}
