package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;

import dev.assay.batch.Generation;
import dev.assay.model.Folders;
import dev.assay.model.Format;
import dev.assay.model.Problem;
import dev.assay.model.Texts;
import dev.assay.testdata.Splitting;
import dev.assay.testdata.Workshop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Write generated inputs and their answers. The same seed gives the same bytes.",
    footer = {
      "",
      "Examples:",
      "  assay generate slot-machine",
      "  assay generate sync-code --cases 1000000 --seed 7 --out big"
    })
final class GenerateCommand extends TestDataCommand {
  private static final long MAX_CASES = 1_000_000_000;

  @Parameters(paramLabel = "PROBLEM", description = "A built-in problem, or one with a generator.")
  String problem;

  @Option(
      names = {"--cases", "--count"},
      paramLabel = "N",
      description = "How many cases (default: 200; 10 where a file is one case).")
  @Nullable Long cases;

  @Option(
      names = "--per-file",
      paramLabel = "N",
      description = "Cases in each file (default: 10000 for a built-in problem, else 100).")
  @Nullable Integer perFile;

  @Option(names = "--seed", paramLabel = "N", description = "The seed (default: 1).")
  long seed = 1;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Write NAME.in and NAME.ans here, not among the problem's tests.")
  @Nullable Path out;

  @Option(names = "--force", description = "Replace files of the same names.")
  boolean force;

  @Override
  List<String> problems() {
    return List.of(problem);
  }

  @Override
  boolean overwrites() {
    return force;
  }

  @Override
  int execute(Session session) throws IOException {
    Workshop workshop = session.onlyWorkshop();
    Problem found = workshop.problem();
    boolean single = found.format() instanceof Format.Whole;
    long total = requireNonNullElse(cases, single ? 10L : 200L);
    int each =
        requireNonNullElse(
            perFile, single ? 1 : found.format() instanceof Format.BuiltIn ? 10_000 : 100);
    require(
        total >= 1 && total <= MAX_CASES && each >= 1,
        "--cases must be from 1 to " + MAX_CASES + ", and --per-file at least 1");
    require(!single || each == 1, "--per-file needs 'cases:' in assay.yaml");
    Path folder =
        out != null
            ? absolute(out)
            : found.folder().resolve(found.verbatim() ? "data/secret/generated" : "generated");
    requireOutsideZip(session, folder);
    int files = Splitting.fileCount(total, each);
    List<Generation.Pair> pairs = new ArrayList<>();
    for (int file = 0; file < files; file++) {
      String stem = Splitting.numbered("seed" + seed, file + 1, files);
      Path input = folder.resolve(stem + ".in");
      Path answer =
          session
              .drafts()
              .reserve(out != null ? folder.resolve(stem + ".ans") : workshop.answerPath(input));
      pairs.add(
          new Generation.Pair(
              (long) file * each,
              (int) Math.min(each, total - (long) file * each),
              session.drafts().reserve(input),
              answer));
    }
    new Generation(workshop, session.bench().pool(), seed, pairs, session.terminal().interruption())
        .run(new ProgressDisplay(session.terminal(), false));
    session.drafts().publish();
    session
        .terminal()
        .print(
            "Wrote " + Texts.count(files, "input") + " with answers to " + Folders.shown(folder));
    return ExitStatus.OK;
  }
}
