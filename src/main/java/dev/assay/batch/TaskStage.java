package dev.assay.batch;

import dev.assay.judge.Judge;
import dev.assay.model.Task;
import dev.assay.store.RunRecorder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Gets tasks their results, from the cache where it may, and stores them. */
final class TaskStage implements Conveyor.Stage<Plan.Item, RunRecorder.Entry> {
  private final String name;
  private final Shared shared;
  private final Source source;

  /** Gives the stage's tasks, those with a result included. */
  interface Source {
    Stream<Plan.Item> items();
  }

  /**
   * What the stages of one run share.
   *
   * @param filled the slots that earlier executions of the run have filled
   * @param newestReusable the id of the last result that may be reused; 0 for none
   * @param local the tasks run here, so their toolchains, and with them their keys, are known
   */
  record Shared(
      Judge judge,
      Graders graders,
      RunRecorder recorder,
      FailFast failFast,
      Set<RunRecorder.Slot> filled,
      long newestReusable,
      boolean local) {}

  TaskStage(String name, Shared shared, Source source) {
    this.name = name;
    this.shared = shared;
    this.source = source;
  }

  @Override
  public String name() {
    return name;
  }

  private Stream<Plan.Item> open() {
    return source
        .items()
        .filter(item -> shared.filled().isEmpty() || !shared.filled().contains(item.slot()));
  }

  @Override
  public Conveyor.Items<Plan.Item> items() {
    return new Conveyor.Items<>(open().iterator(), open().count());
  }

  @Override
  public List<CompletableFuture<RunRecorder.Entry>> start(List<Plan.Item> portion) {
    // With nothing to look up, the first task need not wait for the keys of all the others.
    boolean reusing = shared.newestReusable() > 0;
    List<String> keys = reusing ? portion.stream().map(this::key).toList() : List.of();
    Map<String, RunRecorder.Known> cached =
        reusing
            ? shared
                .recorder()
                .lookUp(
                    keys.stream().filter(key -> !key.isEmpty()).toList(), shared.newestReusable())
            : Map.of();
    List<CompletableFuture<RunRecorder.Entry>> started = new ArrayList<>();
    for (int i = 0; i < portion.size(); i++) {
      Plan.Item item = portion.get(i);
      String key = reusing ? keys.get(i) : key(item);
      RunRecorder.Known known = cached.get(key);
      started.add(
          known != null
              ? CompletableFuture.completedFuture(noted(new RunRecorder.Reused(item.slot(), known)))
              : shared
                  .graders()
                  .submit(item.task(), () -> shared.failFast().replacement(item))
                  .thenApply(result -> noted(new RunRecorder.Fresh(item.slot(), key, result))));
    }
    return started;
  }

  /** Empty for a task whose result is not to be kept for reuse. */
  private String key(Plan.Item item) {
    return shared.local() && !(item.task() instanceof Task.Assign)
        ? shared.judge().key(item.task())
        : "";
  }

  private RunRecorder.Entry noted(RunRecorder.Entry entry) {
    shared
        .failFast()
        .note(entry.slot().submission(), entry.slot().test(), entry.outcome().verdict());
    return entry;
  }

  @Override
  public void store(List<RunRecorder.Entry> finished) {
    shared.recorder().add(finished, Jobs.currentExecution());
  }
}
