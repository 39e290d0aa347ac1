package dev.assay.batch;

import dev.assay.judge.Contest;
import dev.assay.judge.Scorer;
import dev.assay.model.AssayException;
import dev.assay.model.Grade;
import dev.assay.model.GradedSubmission;
import dev.assay.model.Outcome;
import dev.assay.model.Run;
import dev.assay.model.Submission;
import dev.assay.model.Task;
import dev.assay.model.TestResult;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.store.RunRecorder;
import dev.assay.store.StoredRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Turns each submission's stored results into its grade. */
final class ScoreStage implements Conveyor.Stage<Plan.Entry, GradedSubmission> {
  private final Plan plan;
  private final Bench bench;
  private final TaskStage.Shared shared;
  private final StoredRun stored;
  private final Function<Plan.Entry, Outcome> builds;
  private Run.Totals totals = new Run.Totals(0, 0, 0, 0);

  ScoreStage(
      Plan plan,
      Bench bench,
      TaskStage.Shared shared,
      StoredRun stored,
      Function<Plan.Entry, Outcome> builds) {
    this.plan = plan;
    this.bench = bench;
    this.shared = shared;
    this.stored = stored;
    this.builds = builds;
  }

  @Override
  public String name() {
    return "score";
  }

  @Override
  public Conveyor.Items<Plan.Entry> items() {
    return Conveyor.Items.of(plan.entries);
  }

  @Override
  public List<CompletableFuture<GradedSubmission>> start(List<Plan.Entry> portion)
      throws IOException {
    List<CompletableFuture<GradedSubmission>> graded = new ArrayList<>();
    for (Plan.Entry entry : portion) {
      graded.add(CompletableFuture.completedFuture(plan.describe(entry, grade(entry))));
    }
    return graded;
  }

  private Grade grade(Plan.Entry entry) throws IOException {
    Outcome built = builds.apply(entry);
    Submission submission = entry.entrant().submission();
    if (entry.entrant().isSkipped()) {
      return Grade.without(Verdict.SKIPPED, Texts.join(built.message(), submission.note()));
    } else if (shared.failFast().isEnabled()) {
      setAsideAfterFailure(entry, built);
    }
    List<TestResult> results = stored.results(entry.number());
    int parts = results.stream().mapToInt(result -> result.parts().size()).sum();
    if (parts != plan.items(entry, built).size()) {
      throw AssayException.grader(
          "results of "
              + submission.name()
              + " are missing from the database; 'assay resume' makes them again");
    }
    for (TestResult result : results) {
      totals =
          new Run.Totals(
              totals.tests() + 1,
              totals.testsPassed() + (result.verdict() == Verdict.AC ? 1 : 0),
              totals.cases() + result.outcome().cases(),
              totals.casesPassed() + result.outcome().passed());
    }
    return new Scorer(entry.contest().problem(), bench.judge(), bench::loader)
        .grade(submission, built, results);
  }

  private void setAsideAfterFailure(Plan.Entry entry, Outcome built) throws IOException {
    List<Verdict> verdicts = new ArrayList<>();
    for (TestResult result : stored.readResults(entry.number())) {
      for (TestResult.Part part : result.parts()) {
        shared.failFast().note(entry.number(), result.test().number(), part.outcome().verdict());
        verdicts.add(part.outcome().verdict());
      }
    }
    List<RunRecorder.Entry> skipped = new ArrayList<>();
    for (Plan.Item item : plan.items(entry, built)) {
      Optional<Task> skip = shared.failFast().replacement(item);
      if (skip.isPresent() && verdicts.get(item.slot().task() - 1) != Verdict.SKIPPED) {
        skipped.add(new RunRecorder.Fresh(item.slot(), "", bench.judge().run(skip.get())));
      }
    }
    shared.recorder().replace(skipped, Jobs.currentExecution());
  }

  @Override
  public void store(List<GradedSubmission> finished) {
    shared.recorder().addSubmissions(finished);
  }

  @Override
  public void finish() {
    shared
        .recorder()
        .complete(
            plan.contests.stream().map(Contest::describe).toList(),
            plan.cleaningWarnings(),
            totals);
  }
}
