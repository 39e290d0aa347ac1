package dev.assay.testdata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.cases.CaseReader;
import dev.assay.cases.FramingException;
import dev.assay.judge.Contest;
import dev.assay.judge.Judge;
import dev.assay.judge.LocalContents;
import dev.assay.judge.SplitTest;
import dev.assay.judge.Splitter;
import dev.assay.language.Built;
import dev.assay.language.ProgramLoader;
import dev.assay.language.UnusableProgram;
import dev.assay.model.AssayException;
import dev.assay.model.Bytes;
import dev.assay.model.Checking;
import dev.assay.model.Content;
import dev.assay.model.Data;
import dev.assay.model.Folders;
import dev.assay.model.Format;
import dev.assay.model.Limits;
import dev.assay.model.Problem;
import dev.assay.model.Program;
import dev.assay.model.ProgramSource;
import dev.assay.model.Protocol;
import dev.assay.model.Submission;
import dev.assay.model.Task;
import dev.assay.model.TestFile;
import dev.assay.model.Texts;
import dev.assay.problems.BuiltInProblem;
import dev.assay.problems.CaseMaker;
import dev.assay.problems.Framing;
import dev.assay.problems.InvalidCase;
import dev.assay.sandbox.Facts;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * One problem's own tools: its generator, its validators and its reference solver. Any thread may
 * use them.
 */
public final class Workshop {
  private static final int VALID = 42;
  private static final int ROOMY_OUTPUT_MIB = 2048;
  private static final int ROOMY_MILLIS = 60_000;

  private final Problem problem;
  private final Judge judge;
  private final LocalContents contents;
  private final Map<ProgramSource, Task.Build> loaded = new HashMap<>();

  /** The problem's tools failed on some input, or called it invalid. */
  public static final class BadData extends IOException {
    BadData(String message) {
      super(message);
    }
  }

  public Workshop(Problem problem, Judge judge, LocalContents contents) {
    this.problem = problem;
    this.judge = judge;
    this.contents = contents;
  }

  public Problem problem() {
    return problem;
  }

  Judge judge() {
    return judge;
  }

  ProgramLoader loader() {
    return new ProgramLoader(judge.toolchains().languages(), contents);
  }

  Contest contest() throws IOException {
    return new Contest(problem, false, contents, this::loader);
  }

  Data data(Content content) throws IOException {
    return contents.data(content);
  }

  Path temp() {
    return judge.sandbox().jail().temp();
  }

  boolean isBuiltIn() {
    return problem.format() instanceof Format.BuiltIn;
  }

  /** The settings of tests that are made here: those of the problem's last, or plain ones. */
  TestFile.Settings settings() {
    return problem.tests().isEmpty()
        ? problem.authoring().settings()
        : problem.tests().get(problem.tests().size() - 1).settings();
  }

  synchronized Task.Build load(ProgramSource source) throws IOException {
    try {
      if (!loaded.containsKey(source)) {
        loaded.put(source, new Task.Build(loader().load(source).program(), Limits.COMPILER));
      }
      return requireNonNull(loaded.get(source));
    } catch (UnusableProgram e) {
      throw AssayException.usage(
          Folders.shown(source.path()) + " cannot be run: " + e.getMessage(), e);
    }
  }

  Built.Ready build(ProgramSource source) throws IOException {
    Built built = judge.builder().build(load(source));
    if (built instanceof Built.Ready ready) {
      return ready;
    }
    String message = Folders.shown(source.path()) + " cannot be built: " + built.messages();
    throw built instanceof Built.Refused
        ? AssayException.usage(message)
        : AssayException.grader(message);
  }

  private Facts run(ProgramSource source, List<String> args, Data input, Map<String, Data> files)
      throws IOException {
    Limits roomy =
        new Limits(
            ROOMY_MILLIS,
            Math.max(problem.limits().memoryMib(), Limits.CHECKER.memoryMib()),
            ROOMY_OUTPUT_MIB);
    return judge
        .sandbox()
        .run(build(source).invocation(roomy).withArgs(args).withInput(input).withFiles(files, ""));
  }

  private Map<String, Data> files(TestFile.Settings settings) throws IOException {
    Map<String, Data> files = new TreeMap<>();
    for (Program.File file : contents.addAll(settings.files())) {
      files.put("work/" + file.name(), contents.data(file.content()));
    }
    return files;
  }

  /** Writes an input with some consecutive cases of the set that a seed stands for. */
  public void generate(long seed, long first, int cases, OutputStream out) throws IOException {
    ProgramSource generator = problem.authoring().generator();
    if (generator != null) {
      // Programs keep seeds in 32-bit integers.
      long own =
          first == 0 ? seed : new Random(seed * 1_000_003 + first).nextInt(Integer.MAX_VALUE);
      try (Facts facts =
          run(
              generator,
              List.of(Long.toString(own), Integer.toString(cases)),
              Data.EMPTY,
              Map.of())) {
        if (!facts.exitedWith(0)) {
          throw AssayException.grader(
              Texts.join(
                  "the generator " + facts.ending() + " for the seed " + own, facts.lastErrors()));
        }
        copy(facts.output(), out);
      }
    } else if (isBuiltIn()) {
      CaseMaker maker = Framing.builtIn(problem.format()).maker();
      for (long number = first; number < first + cases; number++) {
        out.write(maker.make(seed, number).getBytes(UTF_8));
      }
    } else {
      throw AssayException.usage(
          problem.name() + " has no generator; name one with 'generator:' in its assay.yaml");
    }
  }

  private static void copy(Data data, OutputStream out) throws IOException {
    try (InputStream in = data.open()) {
      in.transferTo(out);
    }
  }

  private static long count(CaseReader reader) throws IOException {
    long cases = 0;
    try (reader) {
      while (reader.next()) {
        cases++;
      }
    } catch (FramingException e) {
      throw new BadData(e.getMessage());
    }
    return cases;
  }

  /** The validators that can be run; the package format also knows two languages of its own. */
  List<ProgramSource> validators() {
    return problem.authoring().validators().stream()
        .filter(source -> !Folders.name(source.path()).matches(".*\\.(ctd|viva)"))
        .toList();
  }

  /** Refuses an input that a validator rejects, or that does not fit the declared cases. */
  public void validate(Data input, TestFile.Settings settings) throws IOException {
    if (problem.format() instanceof Format.Declared) {
      count(Framing.file(problem.format(), input));
    }
    for (ProgramSource validator : validators()) {
      String name = Folders.name(validator.path());
      TestFile.ValidatorArgs given = settings.validatorArgs();
      List<String> args =
          new ArrayList<>(
              given
                  .byName()
                  .getOrDefault(
                      Folders.stem(name), given.byName().getOrDefault(name, given.forAll())));
      args.addAll(settings.args());
      try (Facts facts = run(validator, args, input, files(settings))) {
        if (!facts.exitedWith(VALID) && (problem.verbatim() || !facts.exitedWith(0))) {
          throw new BadData(
              Texts.join(
                  "rejected by " + name + ", which " + facts.ending(),
                  facts.lastErrors(),
                  facts.output().excerpt(Texts.VALUE_LENGTH)));
        }
      }
    }
  }

  /** The reference, or else the first program that must be accepted. */
  Submission reference() {
    Checking checking = problem.checking();
    if (checking != null
        && (checking.protocol() == Protocol.INTERACTIVE || checking.passes() > 1)) {
      throw AssayException.usage(
          problem.name()
              + " is interactive or multi-pass, so its answers are not a program's output");
    }
    return problem.submissions().stream()
        .filter(
            one ->
                one.author().role() == Submission.Role.REFERENCE
                    || (one.name().startsWith("accepted/") && isRunnable(one)))
        .findFirst()
        .orElseThrow(
            () ->
                AssayException.usage(
                    problem.name()
                        + " has no reference solver; name one with 'solver:' in assay.yaml, or put"
                        + " one in submissions/accepted/"));
  }

  private boolean isRunnable(Submission submission) {
    try {
      return submission.code() instanceof Submission.Source source
          && judge.toolchains().of(load(source.program()).program().language()).isUsable();
    } catch (IOException | AssayException e) {
      return false;
    }
  }

  /** Writes the reference's answer to a cleaned input. */
  public void answer(Data input, TestFile.Settings settings, OutputStream out) throws IOException {
    if (reference().code() instanceof Submission.Source source) {
      try (Facts facts = run(source.program(), settings.args(), input, files(settings))) {
        if (!facts.exitedWith(0)) {
          throw new BadData(Texts.join("the reference " + facts.ending(), facts.lastErrors()));
        }
        if (problem.format() instanceof Format.Declared) {
          long cases = count(Framing.file(problem.format(), input));
          long answers = count(Framing.outputs(problem.format(), facts.output()));
          if (answers < cases) {
            throw new BadData(
                "the reference answered " + answers + " of " + Texts.count(cases, "case"));
          }
        }
        copy(facts.output(), out);
      }
      return;
    }
    BuiltInProblem.Solver solver = Framing.builtIn(problem.format()).solver();
    Bytes line = new Bytes();
    try (CaseReader reader = Framing.file(problem.format(), input)) {
      while (reader.next()) {
        try {
          solver.read(reader.bytes(), reader.from(), reader.to());
        } catch (InvalidCase e) {
          throw new BadData(e.describe(reader.line()));
        }
        line.clear();
        solver.answer(line);
        line.write('\n');
        out.write(line.array(), 0, line.size());
      }
    }
  }

  /** Writes a generated input and its answer. */
  public void generatePair(long seed, long first, int cases, Path input, Path answer)
      throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(input))) {
      generate(seed, first, cases, out);
    }
    validate(Data.of(input), settings());
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(answer))) {
      answer(Data.of(input), settings(), out);
    }
  }

  /** Where the answer to an input in the problem's folder belongs. */
  public Path answerPath(Path input) {
    Path folder = problem.authoring().answerFolder();
    Path place = folder.resolve(problem.folder().relativize(input));
    return place.resolveSibling(
        Folders.stem(Folders.name(input)) + (folder.equals(problem.folder()) ? ".ans" : ".out"));
  }

  /** A test's files in clean form, as one slice. */
  SplitTest whole(TestFile test) throws IOException {
    return new Splitter(contents).split(problem, test, new SplitTest.Needs(true, false, false));
  }
}
