package dev.assay.testdata;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.cases.Assembly;
import dev.assay.cases.CaseReader;
import dev.assay.cases.DeclaredCaseReader;
import dev.assay.cases.FramingException;
import dev.assay.compare.Ruling;
import dev.assay.judge.Contest;
import dev.assay.judge.Trial;
import dev.assay.model.AssayException;
import dev.assay.model.Bytes;
import dev.assay.model.Data;
import dev.assay.model.Format;
import dev.assay.model.Limits;
import dev.assay.model.ProgramSource;
import dev.assay.model.Task;
import dev.assay.model.Verdict;
import dev.assay.problems.BuiltInProblem;
import dev.assay.problems.Framing;
import dev.assay.problems.InvalidCase;
import dev.assay.sandbox.Facts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;

/** Holds one program against a problem's reference, on inputs given as lists of cases. */
final class Duel {
  private final Workshop workshop;
  private final Task.Build program;
  private final Limits limits;
  private final Task.Setup setup;
  private final AtomicLong runs = new AtomicLong();
  private volatile Format format;

  /** An input that the program fails on. Cases are bytes, held as Latin-1 text. */
  record Failure(List<String> cases, Data input, Data answer, Ruling ruling) {
    /** The verdict, and for a crash its signal or status. */
    String manner() {
      return ruling.verdict()
          + (ruling.verdict() == Verdict.RTE
              ? ruling.detail().message().replaceFirst("(?s);.*", "")
              : "");
    }
  }

  Duel(Workshop workshop, ProgramSource source, OptionalInt timeLimitMillis) throws IOException {
    this.workshop = workshop;
    format = workshop.problem().format();
    workshop.reference();
    workshop.build(source);
    program = workshop.load(source);
    Contest contest = workshop.contest();
    if (!contest.checkerFault().isEmpty()) {
      throw AssayException.grader(contest.checkerFault());
    }
    limits =
        workshop
            .problem()
            .limits()
            .forRun(timeLimitMillis.orElse(contest.timeLimit().millis()), Stress.MAX_INPUT_BYTES);
    setup = contest.setup(workshop.settings());
  }

  long runs() {
    return runs.get();
  }

  /** Whether one run may hold several cases. */
  boolean takesBatches() {
    return !(format instanceof Format.Whole) && !Framing.isOneCaseARun(format);
  }

  /** Divides an input; a built-in problem's cases come in strict form. */
  List<String> cases(Data input) throws IOException {
    if (format instanceof Format.Whole) {
      return List.of(new String(input.head(Integer.MAX_VALUE), ISO_8859_1));
    }
    BuiltInProblem.Solver solver = workshop.isBuiltIn() ? Framing.builtIn(format).solver() : null;
    List<String> cases = new ArrayList<>();
    try (CaseReader reader = Framing.file(format, input)) {
      while (reader.next()) {
        cases.add(solver == null ? new String(reader.copy(), ISO_8859_1) : strict(reader, solver));
      }
      if (reader instanceof DeclaredCaseReader declared) {
        format = new Format.Declared(declared.layoutFound(), Framing.outputLayout(format));
      }
    } catch (FramingException e) {
      throw new Workshop.BadData(e.getMessage());
    }
    return cases;
  }

  private static String strict(CaseReader reader, BuiltInProblem.Solver solver)
      throws Workshop.BadData {
    try {
      solver.read(reader.bytes(), reader.from(), reader.to());
    } catch (InvalidCase e) {
      throw new Workshop.BadData(e.describe(reader.line()));
    }
    Bytes text = new Bytes();
    solver.print(text);
    return text.toString();
  }

  /**
   * How the program fails on these cases, if it does. Throws {@link Workshop.BadData} if they are
   * invalid.
   */
  Optional<Failure> test(List<String> cases) throws IOException {
    List<byte[]> bytes = cases.stream().map(text -> text.getBytes(ISO_8859_1)).toList();
    Data input =
        Data.of(format instanceof Format.Whole ? bytes.get(0) : Assembly.input(format, bytes));
    workshop.validate(input, workshop.settings());
    Bytes expected = new Bytes();
    workshop.answer(input, workshop.settings(), expected);
    Data answer = Data.of(expected.toArray());
    runs.incrementAndGet();
    Ruling ruling = trial().test(input, answer);
    if (ruling.verdict() == Verdict.JE) {
      throw AssayException.grader(ruling.detail().message());
    }
    return ruling.verdict() == Verdict.AC
        ? Optional.empty()
        : Optional.of(new Failure(List.copyOf(cases), input, answer, ruling));
  }

  String output(Data input, int length) throws IOException {
    try (Facts facts = trial().run(input)) {
      return facts.output().excerpt(length);
    }
  }

  private Trial trial() throws IOException {
    return workshop.judge().trial(program, limits, setup);
  }
}
