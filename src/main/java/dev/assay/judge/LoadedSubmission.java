package dev.assay.judge;

import dev.assay.language.ProgramLoader;
import dev.assay.language.UnusableProgram;
import dev.assay.model.Problem;
import dev.assay.model.ResultSummary;
import dev.assay.model.Submission;
import dev.assay.model.Task;
import dev.assay.model.Verdict;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A submission whose source has been read.
 *
 * @param build null for a built-in solver, and for what cannot be run
 * @param refusal the verdict and reason if it is turned down before any compiler sees it
 */
public record LoadedSubmission(
    Submission submission,
    String language,
    Task.@Nullable Build build,
    @Nullable ResultSummary refusal) {

  public static LoadedSubmission load(Problem problem, Submission submission, LocalGrader grader)
      throws IOException {
    if (submission.code() instanceof Submission.Unusable unusable) {
      return refused(submission, "", Verdict.SKIPPED, unusable.reason());
    }
    if (!(submission.code() instanceof Submission.Source source)) {
      return new LoadedSubmission(submission, "built-in", null, null);
    }
    try {
      ProgramLoader.Loaded loaded = grader.load(source.program());
      String language = loaded.language().name();
      int mostKib = problem.limits().codeKib().orElse(Integer.MAX_VALUE);
      if (loaded.ownBytes() > mostKib * 1024L) {
        return refused(
            submission,
            language,
            Verdict.CE,
            "the source is over the code limit of " + mostKib + " KiB");
      }
      Task.Build build = new Task.Build(loaded.program(), problem.limits().compiler());
      return new LoadedSubmission(submission, language, build, null);
    } catch (UnusableProgram e) {
      boolean reference = submission.author().role() == Submission.Role.REFERENCE;
      Verdict verdict = reference || e.isGraderFault() ? Verdict.JE : Verdict.SKIPPED;
      return refused(submission, "", verdict, e.getMessage());
    }
  }

  private static LoadedSubmission refused(
      Submission submission, String language, Verdict verdict, String reason) {
    return new LoadedSubmission(submission, language, null, ResultSummary.of(verdict, reason));
  }

  public boolean isSkipped() {
    return refusal != null && refusal.verdict() == Verdict.SKIPPED;
  }

  public boolean isBuiltInSolver() {
    return submission.code() instanceof Submission.Solver;
  }
}
