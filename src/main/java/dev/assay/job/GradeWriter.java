package dev.assay.job;

import dev.assay.judge.PreparedProblem;
import dev.assay.model.GradedProblem;
import dev.assay.model.GradedSubmission;
import dev.assay.model.Run;
import dev.assay.model.TestResult;
import dev.assay.store.RunRecorder;
import dev.assay.store.StoredRun;
import java.util.List;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Stores submissions' grades, and completes the run in the same transaction as the last. */
final class GradeWriter implements ItemWriter<GradedSubmission> {
  private final RunPlan plan;
  private final RunRecorder recorder;
  private final StoredRun stored;
  private Run.Totals totals = Run.Totals.NONE;
  private int written;

  GradeWriter(RunPlan plan, RunRecorder recorder, StoredRun stored) {
    this.plan = plan;
    this.recorder = recorder;
    this.stored = stored;
  }

  @Override
  public void write(Chunk<? extends GradedSubmission> submissions) {
    recorder.addSubmissions(submissions.getItems());
    for (GradedSubmission submission : submissions) {
      for (TestResult result : stored.results(submission.number())) {
        totals = totals.plus(result.summary());
      }
    }
    written += submissions.size();
    if (written == plan.entries.size()) {
      List<GradedProblem> problems = plan.problems.stream().map(PreparedProblem::describe).toList();
      recorder.complete(problems, plan.cleaningWarnings(), totals);
    }
  }
}
