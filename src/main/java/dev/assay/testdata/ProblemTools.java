package dev.assay.testdata;

import static java.util.Objects.requireNonNull;

import dev.assay.cases.split.SlicedInput;
import dev.assay.cases.split.TestSplitter;
import dev.assay.io.AssayException;
import dev.assay.io.AtomicFiles;
import dev.assay.io.Data;
import dev.assay.io.Folders;
import dev.assay.io.Lazy;
import dev.assay.io.StopSignal;
import dev.assay.io.Texts;
import dev.assay.judge.LoadedSubmission;
import dev.assay.judge.LocalMachine;
import dev.assay.judge.ProblemGrader;
import dev.assay.language.BuildResult;
import dev.assay.language.UnusableProgram;
import dev.assay.model.Notice;
import dev.assay.model.Verdict;
import dev.assay.model.problem.Problem;
import dev.assay.model.problem.ProgramSource;
import dev.assay.model.problem.Submission;
import dev.assay.model.problem.TestFile;
import dev.assay.model.problem.TestSettings;
import dev.assay.model.task.Content;
import dev.assay.model.task.Limits;
import dev.assay.model.task.Task;
import dev.assay.sandbox.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** One problem's grader, with its generator, validators and reference. Any thread may use them. */
public final class ProblemTools {
  public static final int GENEROUS_MILLIS = Limits.CHECKER.cpuMillis();

  private final Problem problem;
  private final LocalMachine machine;
  private final StopSignal stopSignal;
  private final ProblemGrammars grammars;
  private final CaseFinder caseFinder;
  private final ProblemGrader grader;
  private final boolean hasAnswers;
  private final Map<ProgramSource, Task.Build> loaded = new HashMap<>();
  private final Lazy<ReferenceSolver> reference = new Lazy<>(() -> ReferenceSolver.find(this));

  private final Lazy<Set<TestFile>> storedTests;
  private final Lazy<String> validatorFault = new Lazy<>(() -> Uncheck.get(validator()::fault));

  /** The tests whose rules new ones must keep to. */
  private final List<TestFile> neighbours;

  public ProblemTools(Problem problem, boolean perCase, LocalMachine machine, StopSignal stopSignal)
      throws IOException {
    this(problem, problem.tests(), perCase, machine, stopSignal);
  }

  private ProblemTools(
      Problem problem,
      List<TestFile> neighbours,
      boolean perCase,
      LocalMachine machine,
      StopSignal stopSignal)
      throws IOException {
    this.problem = problem;
    this.machine = machine;
    this.stopSignal = stopSignal;
    this.neighbours = neighbours;
    storedTests = new Lazy<>(() -> new HashSet<>(problem.tests()));
    hasAnswers =
        problem.isUnitTested()
            || problem.tests().stream()
                .anyMatch(test -> test.answer() != null || !test.settings().expected().output());
    grammars = new ProblemGrammars(problem, neighbours, machine.contents());
    caseFinder = new CaseFinder(this);
    grader = new ProblemGrader(problem, perCase, machine, caseFinder, this::objectionToStored);
  }

  /** Validates only the problem's stored tests; callers validate other inputs themselves. */
  private Optional<ProblemGrader.Objection> objectionToStored(TestFile test) throws IOException {
    if (!hasValidators()
        || !test.hasInput()
        || !storedTests.get().contains(test)
        || !validatorFault.get().isEmpty()) {
      return Optional.empty();
    }
    for (Content input : grammars.inputsOf(test)) {
      Optional<ProblemGrader.Objection> objection = validator().decide(input, test.settings());
      if (objection.isPresent()) {
        return objection;
      }
    }
    return Optional.empty();
  }

  private boolean hasValidators() {
    return !problem.validators().isEmpty() || !problem.grammars().isEmpty();
  }

  /** Says so if a run could not validate the tests, and graded them as they are. */
  public List<Notice> validationNotices() {
    String fault = hasValidators() ? validatorFault.get() : "";
    return fault.isEmpty()
        ? List.of()
        : List.of(
            Notice.warning(
                problem.name(),
                problem.name() + ": the tests are not validated: " + Texts.cut(fault, 1000)));
  }

  /** These tools for new tests in some folder, which must keep to the rules of the tests there. */
  public ProblemTools forTestsIn(Path folder) throws IOException {
    for (Path above = folder;
        above != null && above.startsWith(problem.folder());
        above = above.getParent()) {
      Path group = above;
      List<TestFile> there =
          problem.tests().stream().filter(test -> test.input().startsWith(group)).toList();
      if (!there.isEmpty()) {
        return new ProblemTools(problem, there, false, machine, stopSignal);
      }
    }
    return this;
  }

  public Problem problem() {
    return problem;
  }

  public LocalMachine machine() {
    return machine;
  }

  public StopSignal stopSignal() {
    return stopSignal;
  }

  public ProblemGrader grader() {
    return grader;
  }

  public ProblemGrammars grammars() {
    return grammars;
  }

  public CaseFinder caseFinder() {
    return caseFinder;
  }

  public InputGenerator generator() {
    return new InputGenerator(this);
  }

  public InputValidator validator() {
    return new InputValidator(this);
  }

  public ReferenceSolver reference() {
    return reference.get();
  }

  /**
   * The settings of tests that are made here: the last test's, without its own arguments and files.
   */
  public TestSettings settings() {
    TestSettings usual = problem.newTestSettings();
    TestSettings last =
        neighbours.isEmpty() ? usual : neighbours.get(neighbours.size() - 1).settings();
    return usual
        .with()
        .comparison(last.comparison())
        .checkerArgs(last.checkerArgs())
        .validatorArgs(last.validatorArgs())
        .secret(true)
        .build();
  }

  /** Whether new tests may be like one with these settings. */
  boolean admits(TestSettings like) {
    return neighbours.size() == problem.tests().size()
        || like.validatorArgs().equals(settings().validatorArgs());
  }

  /** The folder for generated inputs: the one given, or else the problem's own. */
  public Path generatedFolder(@Nullable Path given) {
    Path folder = given != null ? given : problem.generatedFolder();
    if (folder == null) {
      throw AssayException.usage(
          problem.name()
              + " has no place where a new test would count and leave its scores as they are, so"
              + " say where it belongs with --out");
    }
    return folder;
  }

  /**
   * Adds the inputs in the generated folder to generators.yaml, if the problem lists its tests
   * there.
   */
  public void addToGeneratorsYaml(List<Path> inputs, AtomicFiles drafts) throws IOException {
    Problem.RecipeList list = problem.recipeList();
    List<String> names =
        inputs.stream()
            .filter(input -> Folders.parent(input).equals(problem.generatedFolder()))
            .map(input -> Folders.stem(Folders.name(input)))
            .toList();
    if (list != null && !names.isEmpty()) {
      drafts.edit(list.file(), Data.ofLatin1(list.with(names)));
    }
  }

  /**
   * A verdict that is worked out only once in a workspace, unless it is a judge error, which may
   * not recur.
   */
  public Verdict rememberedVerdict(String key, IOSupplier<Verdict> work) throws IOException {
    final class JudgeError extends IOException {
      private static final long serialVersionUID = 1;
    }
    try {
      return Verdict.valueOf(
          remembered(
              key,
              () -> {
                Verdict verdict = work.get();
                stopSignal().throwIfRequested();
                if (verdict == Verdict.JE) {
                  throw new JudgeError();
                }
                return verdict.name();
              }));
    } catch (JudgeError e) {
      return Verdict.JE;
    }
  }

  /** A text that is worked out only once in a workspace. */
  public String remembered(String key, IOSupplier<String> work) throws IOException {
    return Files.readString(
        machine
            .judge()
            .cache()
            .getOrMake(key, folder -> Files.writeString(folder.resolve("text"), work.get()))
            .file("text"));
  }

  /** Where the answer to an input in the problem's folder belongs. */
  public Path answerPath(Path input) {
    Path folder = problem.answerFolder();
    Path place = folder.resolve(problem.folder().relativize(input));
    return place.resolveSibling(
        TestFile.stem(Folders.name(input)) + (folder.equals(problem.folder()) ? ".ans" : ".out"));
  }

  /** A test's files in clean form, as one slice. No cases are looked for. */
  public SlicedInput whole(TestFile test) throws IOException {
    return new TestSplitter(problem, machine.contents()).split(test, SlicedInput.Needs.WHOLE);
  }

  public Data data(Content content) throws IOException {
    return machine.contents().data(content);
  }

  /** A submission as a run would grade it, built. It ends the command if that cannot be done. */
  public LoadedSubmission ready(Submission submission) throws IOException {
    if (submission.code() instanceof Submission.Source source) {
      LoadedSubmission program = grader.load(submission);
      Task.Build build = program.build();
      if (build == null) {
        throw AssayException.usage(
            Folders.shown(source.program().path())
                + " cannot be run: "
                + grader.build(program).message());
      }
      // With no stored answers an entry point cannot be chosen, so the program must have just one.
      build(source.program(), hasAnswers ? build : load(source.program()));
    }
    return grader.load(submission);
  }

  /** Whether a submission can be built. */
  public boolean builds(Submission submission) throws IOException {
    return grader.build(grader.load(submission)).verdict() == Verdict.AC;
  }

  /** The build of a program that has one entry point, such as a validator. */
  public synchronized Task.Build load(ProgramSource source) throws IOException {
    try {
      if (!loaded.containsKey(source)) {
        loaded.put(source, machine.helperBuild(source));
      }
      return requireNonNull(loaded.get(source));
    } catch (UnusableProgram e) {
      throw AssayException.usage(
          Folders.shown(source.path()) + " cannot be run: " + e.getMessage(), e);
    }
  }

  /** The hash of all that such a program's build depends on. */
  public String key(ProgramSource source) throws IOException {
    return machine.judge().key(load(source));
  }

  public BuildResult.Ready build(ProgramSource source) throws IOException {
    return build(source, load(source));
  }

  BuildResult.Ready build(ProgramSource source, Task.Build build) throws IOException {
    BuildResult built = machine.judge().builder().build(build);
    if (built instanceof BuildResult.Ready ready) {
      return ready;
    }
    String message = Folders.shown(source.path()) + " cannot be built: " + built.messages();
    throw built instanceof BuildResult.Refused
        ? AssayException.usage(message)
        : AssayException.grader(message);
  }

  /**
   * The validators and checkers, but for those that cannot be run, which come up when they are
   * needed.
   */
  public Stream<Task.Build> checkingPrograms() {
    List<Task.Build> builds = new ArrayList<>(grader.checkers());
    for (ProgramSource source :
        Stream.concat(problem.validators().stream(), problem.answerValidators().stream())
            .toList()) {
      try {
        builds.add(machine.helperBuild(source));
      } catch (UnusableProgram | IOException reportedLater) {
        // Its first use says why.
      }
    }
    return builds.stream();
  }

  /** Starts a build on another core. A failure comes up again when the build is needed. */
  public void buildAhead(Submission submission) {
    machine.pool().submit(() -> builds(submission)).isDone();
  }

  /** How to run a generator or validator, under generous limits. */
  Invocation invocation(ProgramSource source, List<String> args, int cpuMillis) throws IOException {
    return build(source).invocation(grader.generous(cpuMillis)).withMoreArgs(args);
  }
}
