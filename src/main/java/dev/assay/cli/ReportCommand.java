package dev.assay.cli;

import dev.assay.batch.Grading;
import dev.assay.batch.Progress;
import dev.assay.model.Folders;
import dev.assay.model.Run;
import dev.assay.report.ReportFolder;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write a stored run's reports again from the database.")
final class ReportCommand extends WorkspaceCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "RUN",
      description = "A run id, latest (the default) or baseline.")
  String run = "latest";

  @Option(
      names = "--feedback",
      description = "Also write a page for each contestant, in feedback/.")
  boolean feedback;

  @Option(
      names = "--show-secret",
      description = "Let those pages show the content of secret tests.")
  boolean showSecret;

  @Mixin CsvOptions csv;

  @Override
  int execute(Terminal terminal) throws IOException {
    require(feedback || !showSecret, "--show-secret goes with --feedback");
    try (Grading grading = history(terminal, Progress.SILENT)) {
      Run found = grading.runs().named(run);
      ReportFolder.Feedback pages =
          !feedback
              ? ReportFolder.Feedback.NONE
              : showSecret
                  ? ReportFolder.Feedback.WITH_SECRETS
                  : ReportFolder.Feedback.WITHOUT_SECRETS;
      Path folder =
          grading
              .writeReports(
                  grading.runs().view(found),
                  workspace().reports(),
                  csv.or(found.settings().csv()),
                  pages)
              .folder();
      terminal.print(
          "Reports: "
              + Folders.shown(folder)
              + (feedback ? "; feedback: " + Folders.shown(folder.resolve("feedback")) : ""));
      return ExitStatus.OK;
    }
  }
}
