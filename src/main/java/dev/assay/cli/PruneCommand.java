package dev.assay.cli;

import dev.assay.batch.Grading;
import dev.assay.batch.Progress;
import dev.assay.model.Run;
import dev.assay.model.Texts;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Delete old runs with their reports and caches. The baseline always stays.",
    footer = {"", "Example:", "  assay prune --keep 30"})
final class PruneCommand extends WorkspaceCommand {
  @Mixin Retention retention;

  @Override
  int execute(Terminal terminal) throws IOException {
    require(retention.isGiven(), "say what to keep: --keep N runs, or --days N");
    try (Grading grading = history(terminal, Progress.SILENT)) {
      List<Run> doomed = retention.doomed(grading.runs());
      grading.delete(doomed, workspace());
      terminal.print(
          "Deleted "
              + Texts.count(doomed.size(), "run")
              + "; "
              + grading.runs().all().size()
              + " kept.");
      return ExitStatus.OK;
    }
  }
}
