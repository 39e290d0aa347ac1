package dev.assay.batch;

import static java.util.Objects.requireNonNull;

import dev.assay.judge.Contest;
import dev.assay.judge.Scorer;
import dev.assay.model.Slice;
import dev.assay.model.Task;
import dev.assay.model.Verdict;
import dev.assay.store.RunRecorder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Decides which tests {@code --fail-fast} leaves out. Tests run side by side, so some that follow a
 * failure finish anyway; they are set aside afterwards, which makes the result the same for any
 * number of jobs.
 */
final class FailFast {
  private final Plan plan;
  private final boolean enabled;
  private final Map<Contest, Map<Integer, String>> scopes = new HashMap<>();
  private final Map<Scope, Integer> firstFailure = new ConcurrentHashMap<>();

  private record Scope(int submission, String tests) {}

  FailFast(Plan plan, boolean enabled) {
    this.plan = plan;
    this.enabled = enabled;
    if (enabled) {
      plan.contests.forEach(contest -> scopes.put(contest, Scorer.stopScopes(contest.problem())));
    }
  }

  boolean isEnabled() {
    return enabled;
  }

  private Optional<Scope> scope(int submission, int test) {
    if (!enabled || test == RunRecorder.NO_TEST) {
      return Optional.empty();
    }
    Plan.Entry entry = plan.entries.get(submission);
    return Optional.ofNullable(
            requireNonNull(scopes.get(entry.contest())).get(test - entry.firstTest()))
        .map(tests -> new Scope(submission, tests));
  }

  void note(int submission, int test, Verdict verdict) {
    if (verdict.isRejection() && verdict != Verdict.CE) {
      scope(submission, test).ifPresent(scope -> firstFailure.merge(scope, test, Math::min));
    }
  }

  /** The task that marks an item as skipped, if an earlier test has failed. */
  Optional<Task> replacement(Plan.Item item) {
    int test = item.slot().test();
    Slice slice = item.task().covered();
    return scope(item.slot().submission(), test)
        .filter(scope -> slice != null && firstFailure.getOrDefault(scope, test) < test)
        .map(scope -> new Task.Assign(Verdict.SKIPPED, "an earlier test failed", slice, 1));
  }
}
