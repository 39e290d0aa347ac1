package dev.assay.cli;

import static dev.assay.io.AssayException.require;

import dev.assay.io.Deadline;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import dev.assay.model.Verdict;
import dev.assay.model.problem.Submission;
import dev.assay.model.problem.TestFile;
import dev.assay.report.terminal.Terminal;
import dev.assay.testdata.Failure;
import dev.assay.testdata.ProblemTools;
import dev.assay.testdata.audit.SlowestInput;
import dev.assay.testdata.jury.Jury;
import dev.assay.testdata.jury.Ruling;
import dev.assay.testdata.shrink.Counterexample;
import dev.assay.testdata.stress.StressTester;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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
      description = "A problem with a solver or an accepted program.")
  String problem;

  @Parameters(
      index = "1",
      paramLabel = "PROGRAM",
      description = "A source file or folder, or a name among the problem's submissions.")
  Path program;

  @Option(names = "--seed", paramLabel = "N", description = "The seed (default: 1).")
  long seed = 1;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How long to search, after the stored tests (default: 10).")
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
      names = "--reference",
      paramLabel = "PROGRAM",
      description = "Take the answers from this program, such as a brute force.")
  @Nullable Path reference;

  @Option(
      names = "--slowest",
      description =
          "Look for the input that takes the program longest. Exits 1 if that is past the limit.")
  boolean slowest;

  @Mixin GradingOptions grading;

  @Override
  int execute(Terminal terminal) throws IOException {
    return inSession(terminal, List.of(problem), false);
  }

  @Override
  int execute(Session session) throws IOException {
    require(
        seconds > 0 && shrinkSeconds >= 0,
        "--seconds must be above 0, and --shrink-seconds at least 0");
    require(
        out == null || !Files.exists(out) || Files.isDirectory(out),
        "--out: " + out + " is not a folder");
    ProblemTools tools = session.onlyProblem(grading.read());
    Terminal terminal = session.terminal();
    Submission tried = program(program, tools.problem());
    Optional<Submission> answering =
        Optional.ofNullable(reference).map(path -> program(path, tools.problem()));
    Path folder = out != null ? absolute(out) : workspace().reports().resolve("stress");
    String name = Folders.stem(Folders.name(absolute(program)));
    if (slowest) {
      require(from == null, "give --slowest or --from, not both");
      return findSlowest(
          session, Jury.against(tools, tried, answering), tried, folder, name + "-slowest");
    }
    StressTester stress = new StressTester(tools, tried, answering);
    boolean found = from != null ? stress.tryFile(absolute(from)) : search(stress, terminal);
    if (!found) {
      terminal.stopSignal().throwIfRequested();
      terminal.print("No counterexample in " + Texts.count(stress.casesTried(), "case") + ".");
      stress.remarks().forEach(terminal::print);
      return ExitStatus.OK;
    }
    Counterexample example = stress.shrink(shrinkSeconds);
    String effort =
        Texts.count(example.cases(), "case") + ", after " + Texts.count(stress.runs(), "run");
    Failure failure = example.failure();
    Optional<Ruling.Doubt> doubt = stress.doubt();
    doubt.ifPresent(
        one ->
            terminal.print(
                "No counterexample is confirmed. This is only a lead, as " + one.text + ":"));
    terminal.print(failure.verdict() + " on " + effort + ": " + failure.message());
    terminal.print("Input:\n" + failure.input().excerpt(Failure.SHOWN_LENGTH));
    // A program that is only slow may well print the answer.
    if (failure.verdict() != Verdict.TLE) {
      terminal.print("Expected:\n" + failure.answer().excerpt(Failure.SHOWN_LENGTH));
      terminal.print("Actual:\n" + failure.output());
    }
    stress.remarks().forEach(terminal::print);
    example.remarks().forEach(terminal::print);
    if (!example.finished()) {
      terminal.print("Shrinking ran out of time; --from goes on from the saved file.");
    }
    Path saved =
        example.save(doubt.isPresent() ? folder.resolve("leads") : folder, name, session.drafts());
    terminal.print("Saved " + Folders.shown(saved) + ".in and .ans");
    if (doubt.isPresent()) {
      terminal.print(
          tools.validator().isDeclared()
              ? "To settle it, run 'assay audit' on the problem."
              : Ruling.NEXT_STEP);
    }
    return doubt.isPresent() ? ExitStatus.OK : ExitStatus.CHECK_FAILED;
  }

  private int findSlowest(Session session, Jury jury, Submission tried, Path folder, String name)
      throws IOException {
    SlowestInput found =
        SlowestInput.find(
            jury, tried, seed, new Deadline(seconds, session.terminal().stopSignal()));
    Path stem = (found.isLead() ? folder.resolve("leads") : folder).resolve(name);
    session.drafts().edit(Path.of(stem + ".in"), found.test().input());
    session.drafts().edit(Path.of(stem + ".ans"), found.test().answer());
    session.drafts().publish();
    session.print(found.description());
    session.print("Saved " + Folders.shown(stem) + ".in and .ans");
    return found.isPastLimit() ? ExitStatus.CHECK_FAILED : ExitStatus.OK;
  }

  private boolean search(StressTester stress, Terminal terminal) throws IOException {
    Optional<TestFile> failed = stress.tryTests();
    failed.ifPresent(test -> terminal.print("Fails the test " + test.name() + "."));
    return failed.isPresent() || stress.search(seed, seconds);
  }
}
