package dev.assay.judge;

import dev.assay.language.ProgramLoader;
import dev.assay.language.UnusableProgram;
import dev.assay.model.Outcome;
import dev.assay.model.Problem;
import dev.assay.model.Result;
import dev.assay.model.Submission;
import dev.assay.model.Task;
import dev.assay.model.Verdict;
import java.io.IOException;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A submission whose source has been read.
 *
 * @param build null for a built-in solver, and for what cannot be run
 * @param refusal the verdict and reason if it is turned down before any compiler sees it
 */
public record Entrant(
    Submission submission, String language, Task.@Nullable Build build, @Nullable Outcome refusal) {
  public static Entrant load(Problem problem, Submission submission, Supplier<ProgramLoader> loader)
      throws IOException {
    if (submission.code() instanceof Submission.Unusable unusable) {
      return refused(submission, "", Verdict.SKIPPED, unusable.reason());
    } else if (!(submission.code() instanceof Submission.Source source)) {
      return new Entrant(submission, "built-in", null, null);
    } else {
      try {
        ProgramLoader.Loaded loaded = loader.get().load(source.program());
        OptionalInt most = problem.limits().codeKib();
        if (most.isPresent() && loaded.ownBytes() > most.getAsInt() * 1024L) {
          return refused(
              submission,
              loaded.language().name(),
              Verdict.CE,
              "the source is over the code limit of " + most.getAsInt() + " KiB");
        }
        return new Entrant(
            submission,
            loaded.language().name(),
            new Task.Build(loaded.program(), problem.limits().compiler()),
            null);
      } catch (UnusableProgram e) {
        boolean reference = submission.author().role() == Submission.Role.REFERENCE;
        return refused(
            submission,
            "",
            reference || e.isGraderFault() ? Verdict.JE : Verdict.SKIPPED,
            e.getMessage());
      }
    }
  }

  private static Entrant refused(
      Submission submission, String language, Verdict verdict, String reason) {
    return new Entrant(submission, language, null, Result.bare(verdict, reason, false).outcome());
  }

  public boolean isSkipped() {
    return refusal != null && refusal.verdict() == Verdict.SKIPPED;
  }
}
