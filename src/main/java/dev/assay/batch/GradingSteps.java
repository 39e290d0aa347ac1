package dev.assay.batch;

import static java.util.Objects.requireNonNullElse;

import dev.assay.judge.Contest;
import dev.assay.model.Once;
import dev.assay.model.Outcome;
import dev.assay.model.ProblemLimits;
import dev.assay.model.RunSettings;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import dev.assay.store.RunRecorder;
import dev.assay.store.StoredRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.batch.core.step.Step;

/** The steps that take a run from its files to its grades. */
final class GradingSteps {
  private final Plan plan;
  private final Bench bench;
  private final StoredRun stored;
  private final TaskStage.Shared shared;
  private final Map<Integer, Outcome> builds = new HashMap<>();

  GradingSteps(Plan plan, Bench bench, Graders graders, RunRecorder recorder, StoredRun stored) {
    this.plan = plan;
    this.bench = bench;
    this.stored = stored;
    RunSettings settings = stored.run().settings();
    shared =
        new TaskStage.Shared(
            bench.judge(),
            graders,
            recorder,
            new FailFast(plan, settings.failFast()),
            recorder.filledSlots(),
            settings.cache() ? recorder.newestEarlierResult() : 0,
            settings.broker() == null);
  }

  List<Step> steps(Jobs jobs, Progress progress, Interruption interruption) {
    List<Conveyor.Stage<?, ?>> stages = new ArrayList<>();
    stages.add(new SplitStage(plan, bench.pool(), shared.recorder(), stored));
    if (plan.entries.stream().anyMatch(entry -> entry.entrant().build() != null)) {
      stages.add(new TaskStage("build", shared, this::buildTasks));
    }
    if (plan.contests.stream()
        .anyMatch(contest -> contest.problem().limits().time() instanceof ProblemLimits.Derived)) {
      stages.add(new TaskStage("time accepted programs", shared, () -> tasks(true)));
    }
    Once<Boolean> limitsDerived = new Once<>(this::deriveTimeLimits);
    stages.add(
        new TaskStage(
            "grade",
            shared,
            () -> {
              limitsDerived.get();
              return tasks(false);
            }));
    stages.add(new ScoreStage(plan, bench, shared, stored, this::built));
    return stages.stream().map(stage -> jobs.step(stage, progress, interruption)).toList();
  }

  private Stream<Plan.Item> buildTasks() {
    return plan.entries.stream()
        .flatMap(
            entry ->
                Stream.ofNullable(entry.entrant().build())
                    .map(
                        build ->
                            new Plan.Item(
                                new RunRecorder.Slot(entry.number(), 0, RunRecorder.NO_TEST),
                                build)));
  }

  private Outcome built(Plan.Entry entry) {
    return builds.computeIfAbsent(
        entry.number(),
        number ->
            requireNonNullElse(
                entry.entrant().refusal(), stored.build(number).orElse(Outcome.BUILT)));
  }

  private Stream<Plan.Item> tasks(boolean calibrating) {
    return plan.entries.stream()
        .flatMap(
            entry ->
                plan.items(entry, built(entry)).stream()
                    .filter(item -> plan.calibrates(entry, item.slot().test()) == calibrating));
  }

  private boolean deriveTimeLimits() {
    for (Contest contest : plan.contests) {
      if (contest.problem().limits().time() instanceof ProblemLimits.Derived) {
        contest.deriveTimeLimit(
            plan.entries.stream()
                .filter(entry -> entry.contest() == contest)
                .flatMap(
                    entry ->
                        stored.readResults(entry.number()).stream()
                            .filter(result -> plan.calibrates(entry, result.test().number())))
                .filter(result -> result.verdict() != Verdict.TLE)
                .flatMap(result -> Stream.ofNullable(result.outcome().usage()))
                .mapToLong(Usage::cpuMillis)
                .max());
      }
    }
    return true;
  }
}
