package dev.assay.job;

import dev.assay.history.Regressions;
import dev.assay.model.GradedProblem;
import dev.assay.model.News;
import dev.assay.model.Run;
import dev.assay.model.RunView;
import dev.assay.report.KnownFailures;
import dev.assay.store.RunStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The runs that a night looks back at.
 *
 * @param nights newest first
 * @param nightsWithChecks those of them that reported their failed checks
 * @param finished oldest first
 */
record NightlyPast(
    List<Run> nights, List<Run> nightsWithChecks, Optional<Run> baseline, List<Run> finished) {
  private static final int NIGHTS_TRACED = 30;

  static NightlyPast in(RunStore runs) {
    return new NightlyPast(
        runs.announced(),
        runs.announcedWithChecks(),
        runs.baseline(),
        runs.before(Integer.MAX_VALUE, Integer.MAX_VALUE));
  }

  News news(RunView now, ProblemHistory history) throws IOException {
    Map<Run, Set<String>> traced = new TreeMap<>(Comparator.comparingInt(Run::id).reversed());
    for (GradedProblem problem : now.problems()) {
      for (Run run : tracedFor(problem.name(), history)) {
        traced.computeIfAbsent(run, unused -> new HashSet<>()).add(problem.name());
      }
    }
    // The views are made one at a time, so that only one is in memory.
    Iterator<Regressions.Past> past =
        traced.entrySet().stream()
            .flatMap(
                entry ->
                    history
                        .view(entry.getKey())
                        .map(view -> new Regressions.Past(view, entry.getValue()))
                        .stream())
            .iterator();
    // What a damaged night reported is unknown, and so is whether it was mended since the one
    // before.
    Iterator<RunView> reported =
        nightsWithChecks.stream()
            .map(history::view)
            .takeWhile(Optional::isPresent)
            .map(Optional::orElseThrow)
            .iterator();
    return new News(Regressions.since(past, now), KnownFailures.of(now, reported));
  }

  /** Of the runs that had a problem: the nights since the baseline, then that; else the last. */
  List<Run> tracedFor(String problem, ProblemHistory history) {
    Optional<Run> pinned = baseline.filter(run -> history.had(run, problem));
    int oldest = pinned.map(Run::id).orElse(0);
    List<Run> traced = new ArrayList<>();
    nights.stream()
        .filter(night -> night.id() > oldest && history.had(night, problem))
        .limit(NIGHTS_TRACED)
        .forEach(traced::add);
    pinned.ifPresent(traced::add);
    return traced.isEmpty() ? history.lastWith(problem, finished).stream().toList() : traced;
  }
}
