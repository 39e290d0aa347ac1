package dev.assay.authoring;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.format.CaseFormat;
import dev.assay.format.CaseParser;
import dev.assay.format.CaseReader;
import dev.assay.format.CaseWriter;
import dev.assay.format.InvalidCase;
import dev.assay.format.MalformedFileException;
import dev.assay.io.AssayException;
import dev.assay.io.Bytes;
import dev.assay.io.Data;
import dev.assay.judge.PreparedProblem;
import dev.assay.judge.run.ProgramRunner;
import dev.assay.model.CheckerResult;
import dev.assay.model.Limits;
import dev.assay.model.ProgramSource;
import dev.assay.model.Task;
import dev.assay.model.Verdict;
import dev.assay.sandbox.ExecutionResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;

/** Compares one program with a problem's reference, on inputs given as lists of cases. */
final class DifferentialTester {
  private final ProblemTools tools;
  private final Task.Build program;
  private final Limits limits;
  private final Task.Setup setup;
  private final AtomicLong runs = new AtomicLong();
  private volatile CaseFormat format;

  /**
   * An input that the program fails on. Cases are bytes, held as Latin-1 text.
   *
   * @param crash how the program ended, if it crashed
   */
  record Failure(List<String> cases, Data input, Data answer, CheckerResult result, String crash) {
    boolean isLike(Failure other) {
      return result.verdict() == other.result.verdict() && crash.equals(other.crash);
    }
  }

  DifferentialTester(ProblemTools tools, ProgramSource source, OptionalInt timeLimitMillis)
      throws IOException {
    this.tools = tools;
    format = tools.problem().format();
    tools.reference();
    tools.build(source);
    program = tools.load(source);
    PreparedProblem prepared = new PreparedProblem(tools.problem(), false, tools.grader());
    if (!prepared.checkerFault().isEmpty()) {
      throw AssayException.grader(prepared.checkerFault());
    }
    if (timeLimitMillis.isEmpty()) {
      prepared.timeAcceptedPrograms();
    }
    int millis = timeLimitMillis.orElse(prepared.timeLimit().millis());
    limits = tools.problem().limits().forRun(millis, StressTester.MAX_INPUT_BYTES);
    setup = prepared.setup(tools.settings());
  }

  long runs() {
    return runs.get();
  }

  /** Whether one run may hold several cases. */
  boolean takesBatches() {
    return format.dividesFiles() && !format.needsRunPerCase();
  }

  /** Divides an input into its cases, as programs get them. */
  List<String> cases(Data input) throws IOException {
    CaseParser parser = format.parser();
    List<String> cases = new ArrayList<>();
    try (CaseReader reader = format.readFile(input)) {
      format = format.asFoundIn(input);
      while (reader.next()) {
        Bytes text = new Bytes();
        try {
          parser.read(reader.bytes(), reader.from(), reader.to());
        } catch (InvalidCase e) {
          throw new BadData(e.describe(reader.line()));
        }
        parser.print(text);
        cases.add(new String(text.array(), 0, text.size(), ISO_8859_1));
      }
    } catch (MalformedFileException e) {
      throw new BadData(e.getMessage());
    }
    return cases;
  }

  /** How the program fails on these cases, if it does. Invalid ones throw {@link BadData}. */
  Optional<Failure> test(List<String> cases) throws IOException {
    Data input =
        new CaseWriter(format)
            .input(cases.stream().map(text -> text.getBytes(ISO_8859_1)).toList());
    tools.validator().validate(input, tools.settings());
    Bytes expected = new Bytes();
    tools.reference().answer(input, tools.settings(), expected);
    Data answer = Data.of(expected.toArray());
    runs.incrementAndGet();
    ProgramRunner runner = runner();
    CheckerResult result =
        tools.grader().judge().checker(setup, program.program()).test(runner, input, answer);
    if (result.verdict() == Verdict.JE) {
      throw AssayException.grader(result.detail().message());
    } else if (result.isAccepted()) {
      return Optional.empty();
    }
    String crash = result.verdict() == Verdict.RTE ? runner.lastEnding() : "";
    return Optional.of(new Failure(List.copyOf(cases), input, answer, result, crash));
  }

  String output(Data input, int length) throws IOException {
    try (ExecutionResult execution = runner().run(input)) {
      return execution.output().excerpt(length);
    }
  }

  private ProgramRunner runner() throws IOException {
    return tools.grader().judge().runner(program, limits, setup);
  }
}
