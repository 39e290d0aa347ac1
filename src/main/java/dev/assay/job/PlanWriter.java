package dev.assay.job;

import dev.assay.intake.Catalog;
import dev.assay.judge.score.TestWorths;
import dev.assay.language.LoadedProgram;
import dev.assay.model.Problem;
import dev.assay.model.TestWorth;
import dev.assay.store.RunRecorder;
import dev.assay.store.SourceSets;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/** Stores what a run's reports need of its plan. A resumed run does so again. */
final class PlanWriter {
  private PlanWriter() {}

  static void write(RunPlan plan, Catalog catalog, RunRecorder recorder) throws IOException {
    recorder.setOverridesFiles(catalog.overridesFiles());
    // A partial run has no scores.
    if (plan.settings.only().picksAll()) {
      recorder.setTestWorths(testWorths(catalog));
    }
    if (!plan.contest.attempts().isEmpty()) {
      recorder.setContest(plan.contest);
    }
    SourceSets sets = recorder.sources();
    for (RunPlan.Entry entry : plan.entries) {
      LoadedProgram program = entry.loaded().program();
      if (program != null) {
        sets.add(entry.number(), plan.grader.contents().byName(program.sources()));
      }
    }
    sets.flush();
  }

  /** By the tests' numbers. */
  private static Map<Integer, TestWorth> testWorths(Catalog catalog) {
    Map<Integer, TestWorth> worths = new TreeMap<>();
    int first = 0;
    for (Problem problem : catalog.problems()) {
      for (Map.Entry<Integer, TestWorth> test : TestWorths.of(problem.scoring()).entrySet()) {
        worths.put(first + test.getKey(), test.getValue());
      }
      first += problem.tests().size();
    }
    return worths;
  }
}
