package dev.assay.job;

import static java.util.Objects.requireNonNull;

import dev.assay.judge.PreparedProblem;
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
 * failure finish anyway; their results are replaced afterwards, which makes the result the same for
 * any number of jobs.
 */
final class FailFast {
  private final RunPlan plan;
  private final boolean enabled;
  private final Map<PreparedProblem, Map<Integer, String>> scopes = new HashMap<>();
  private final Map<Scope, Integer> firstFailure = new ConcurrentHashMap<>();

  private record Scope(int submission, String tests) {}

  FailFast(RunPlan plan, boolean enabled) {
    this.plan = plan;
    this.enabled = enabled;
    if (enabled) {
      plan.problems.forEach(prepared -> scopes.put(prepared, prepared.scorer().failFastGroups()));
    }
  }

  boolean isEnabled() {
    return enabled;
  }

  private Optional<Scope> scope(int submission, int test) {
    if (!enabled || test == RunRecorder.NO_TEST) {
      return Optional.empty();
    }
    RunPlan.Entry entry = plan.entries.get(submission);
    return Optional.ofNullable(
            requireNonNull(scopes.get(entry.prepared())).get(test - entry.firstTest()))
        .map(tests -> new Scope(submission, tests));
  }

  void note(int submission, int test, Verdict verdict) {
    if (verdict.isRejection() && verdict != Verdict.CE) {
      scope(submission, test).ifPresent(scope -> firstFailure.merge(scope, test, Math::min));
    }
  }

  /** The task that marks an item as skipped, if an earlier test has failed. */
  Optional<Task> replacement(TaskGroup.PlannedTask item) {
    int test = item.slot().test();
    Slice slice = item.task().slice();
    return scope(item.slot().submission(), test)
        .filter(scope -> slice != null && firstFailure.getOrDefault(scope, test) < test)
        .map(scope -> new Task.Assign(Verdict.SKIPPED, "an earlier test failed", slice, 1));
  }
}
