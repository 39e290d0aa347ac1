package dev.assay.cli;

import dev.assay.batch.Grading;
import dev.assay.model.AssayException;
import dev.assay.model.Run;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Continue an unfinished run, with its own settings.")
final class ResumeCommand extends WorkspaceCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "RUN",
      description = "A run id (default: the newest unfinished run).")
  String id = "latest";

  @Option(
      names = {"-q", "--quiet"},
      description = "Print only what failed.")
  boolean quiet;

  @Override
  int execute(Terminal terminal) throws IOException {
    try (Grading grading = history(terminal, new ProgressDisplay(terminal, quiet))) {
      Run run =
          grading.runs().unfinished().stream()
              .filter(one -> id.equals("latest") || id.equals(Integer.toString(one.id())))
              .reduce((older, newer) -> newer)
              .orElseThrow(
                  () ->
                      AssayException.usage(
                          "nothing to resume: "
                              + (id.equals("latest") ? "no run" : "there is no run " + id + " that")
                              + " is unfinished"));
      try {
        return new Summary(terminal, grading.resume(run)).print(quiet);
      } catch (Grading.FilesChanged e) {
        throw AssayException.usage(
            "run "
                + run.id()
                + " cannot be resumed, as that would mix old and new results: "
                + e.getMessage()
                + ". 'assay run' starts a new run, which reuses every result that still holds.",
            e);
      }
    }
  }
}
