package dev.assay.cli;

import dev.assay.model.AssayException;
import dev.assay.model.Drafts;
import dev.assay.model.Folders;
import dev.assay.model.Problem;
import dev.assay.model.ProgramSource;
import dev.assay.model.Texts;
import dev.assay.testdata.Stress;
import dev.assay.testdata.Workshop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Find an input that breaks a program, and shrink it. Exits 1 if there is one.",
    footer = {
      "",
      "Examples:",
      "  assay stress slot-machine mine.cpp",
      "  assay stress sum mine.py --from input/sum/big.in --out found"
    })
final class StressCommand extends TestDataCommand {
  @Parameters(
      index = "0",
      paramLabel = "PROBLEM",
      description = "A built-in problem, or one with a generator and a solver.")
  String problem;

  @Parameters(
      index = "1",
      paramLabel = "PROGRAM",
      description = "A source file or folder, or a name among the problem's submissions.")
  Path program;

  @Option(names = "--seed", paramLabel = "N", description = "The seed (default: 1).")
  long seed = 1;

  @Option(names = "--seconds", paramLabel = "N", description = "How long to search (default: 10).")
  double seconds = 10;

  @Option(
      names = "--shrink-seconds",
      paramLabel = "N",
      description = "How long to shrink at most (default: 60).")
  double shrinkSeconds = 60;

  @Option(
      names = "--from",
      paramLabel = "FILE",
      description = "Shrink this failing input instead of searching.")
  @Nullable Path from;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to save NAME.in and NAME.ans (default: reports/stress).")
  @Nullable Path out;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "The CPU time limit, in place of the problem's.")
  @Nullable Double timeLimit;

  @Override
  List<String> problems() {
    return List.of(problem);
  }

  @Override
  int execute(Session session) throws IOException {
    require(
        seconds > 0 && shrinkSeconds >= 0,
        "--seconds must be above 0, and --shrink-seconds at least 0");
    require(
        out == null || !Files.exists(out) || Files.isDirectory(out),
        "--out: " + out + " is not a folder");
    Workshop workshop = session.onlyWorkshop();
    Terminal terminal = session.terminal();
    Stress stress =
        new Stress(workshop, source(workshop.problem()), GradingCommand.millis(timeLimit));
    Optional<Stress.Found> found =
        from != null ? stress.tryFile(absolute(from)) : search(session, stress);
    if (found.isEmpty()) {
      terminal.interruption().throwIfRequested();
      terminal.print("No counterexample in " + Texts.count(stress.casesTried(), "case") + ".");
      return ExitStatus.OK;
    }
    BooleanSupplier mayGoOn = within(shrinkSeconds, terminal);
    Stress.Counterexample example = stress.shrink(found.get(), mayGoOn);
    terminal.print(
        example.verdict()
            + " on "
            + Texts.count(example.cases(), "case")
            + ", after "
            + Texts.count(stress.runs(), "run")
            + ": "
            + example.message());
    terminal.print(
        "Input:\n"
            + example.shown(example.input())
            + "\nExpected:\n"
            + example.shown(example.answer())
            + "\nActual:\n"
            + example.actual());
    if (example.onlyByCases()) {
      terminal.print("The problem has no validator, so only whole cases were dropped.");
    } else if (!mayGoOn.getAsBoolean()) {
      terminal.print("Shrinking ran out of time; --from goes on from the saved file.");
    }
    terminal.print("Saved " + Folders.shown(save(example, session.drafts())) + ".in and .ans");
    return ExitStatus.CHECK_FAILED;
  }

  private ProgramSource source(Problem found) {
    Path path =
        Stream.of(
                program,
                found.folder().resolve("submissions").resolve(program),
                workspace().root().resolve(program))
            .filter(Files::exists)
            .findFirst()
            .orElseThrow(() -> AssayException.usage("there is no program " + program));
    return new ProgramSource(absolute(path), false, null, null, found.includes(), Map.of());
  }

  private static BooleanSupplier within(double limit, Terminal terminal) {
    long start = System.nanoTime();
    return () -> System.nanoTime() - start < limit * 1e9 && !terminal.interruption().isRequested();
  }

  /**
   * Of the batches that run side by side the first that fails counts, so --jobs changes nothing.
   */
  private Optional<Stress.Found> search(Session session, Stress stress) {
    BooleanSupplier mayGoOn = within(seconds, session.terminal());
    for (long first = 0; first == 0 || mayGoOn.getAsBoolean(); first += machine.jobs()) {
      Optional<Stress.Found> found =
          session
              .each(
                  LongStream.range(first, first + machine.jobs()).boxed().toList(),
                  batch -> stress.tryBatch(seed, batch))
              .flatMap(Optional::stream)
              .findFirst();
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /** Saves the pair under a name that is free, and gives its path without ending. */
  private Path save(Stress.Counterexample example, Drafts drafts) throws IOException {
    Path folder = out != null ? absolute(out) : workspace().reports().resolve("stress");
    String stem = Folders.stem(Folders.name(absolute(program)));
    String name = stem;
    for (int n = 2;
        Files.exists(folder.resolve(name + ".in")) || Files.exists(folder.resolve(name + ".ans"));
        n++) {
      name = stem + "-" + n;
    }
    drafts.add(folder.resolve(name + ".ans"), example.answer());
    drafts.add(folder.resolve(name + ".in"), example.input());
    drafts.publish();
    return folder.resolve(name);
  }
}
