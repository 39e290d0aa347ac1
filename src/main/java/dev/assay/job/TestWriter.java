package dev.assay.job;

import dev.assay.model.GradedTest;
import dev.assay.store.RunRecorder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Stores the tests of a run. Those that an earlier execution stored must not have changed. */
record TestWriter(RunRecorder recorder, Map<Integer, GradedTest> earlier)
    implements ItemWriter<GradedTest> {
  @Override
  public void write(Chunk<? extends GradedTest> tests) {
    List<GradedTest> unseen = new ArrayList<>();
    for (GradedTest test : tests) {
      GradedTest before = earlier.get(test.number());
      if (before == null) {
        unseen.add(test);
      } else if (!before.equals(test)) {
        throw new GradingSession.FilesChanged(
            test.problem() + "/" + test.file() + " or its answer or checker has changed");
      }
    }
    recorder.addTests(unseen);
  }
}
