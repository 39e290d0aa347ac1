package dev.assay.cli;

import dev.assay.io.Folders;
import dev.assay.job.ReportPublisher;
import dev.assay.model.Run;
import dev.assay.report.ReportFolder;
import dev.assay.store.RunStore;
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
    return readHistory(terminal, runs -> write(runs, terminal));
  }

  private int write(RunStore runs, Terminal terminal) throws IOException {
    Run found = runs.named(run);
    ReportFolder.Feedback pages = ReportFolder.Feedback.NONE;
    if (feedback) {
      pages =
          showSecret ? ReportFolder.Feedback.WITH_SECRETS : ReportFolder.Feedback.WITHOUT_SECRETS;
    }
    ReportPublisher publisher = new ReportPublisher(runs, workspace());
    Path folder =
        publisher.publish(runs.view(found), csv.or(found.settings().csv()), pages).folder();
    String more = feedback ? "; feedback: " + Folders.shown(folder.resolve("feedback")) : "";
    terminal.print("Reports: " + Folders.shown(folder) + more);
    return ExitStatus.OK;
  }
}
