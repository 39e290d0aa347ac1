package dev.assay.batch;

import dev.assay.model.GradedTest;
import dev.assay.store.RunRecorder;
import dev.assay.store.StoredRun;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Reads each test file, divides it into cases and fingerprints it. */
final class SplitStage implements Conveyor.Stage<Plan.TestRef, GradedTest> {
  private final Plan plan;
  private final Pool pool;
  private final RunRecorder recorder;
  private final Map<Integer, GradedTest> earlier;

  SplitStage(Plan plan, Pool pool, RunRecorder recorder, StoredRun stored) {
    this.plan = plan;
    this.pool = pool;
    this.recorder = recorder;
    earlier = stored.readTests();
  }

  @Override
  public String name() {
    return "split";
  }

  @Override
  public Conveyor.Items<Plan.TestRef> items() {
    return Conveyor.Items.of(plan.testRefs);
  }

  @Override
  public List<CompletableFuture<GradedTest>> start(List<Plan.TestRef> portion) {
    return portion.stream().map(ref -> pool.submit(() -> plan.prepare(ref))).toList();
  }

  @Override
  public void store(List<GradedTest> tests) {
    for (GradedTest test : tests) {
      GradedTest before = earlier.get(test.number());
      if (before != null && !before.equals(test)) {
        throw new Grading.FilesChanged(
            test.problem() + "/" + test.file() + " or its answer or checker has changed");
      }
    }
    recorder.addTests(tests.stream().filter(test -> !earlier.containsKey(test.number())).toList());
  }
}
