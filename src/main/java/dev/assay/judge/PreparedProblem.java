package dev.assay.judge;

import static java.util.Objects.requireNonNull;

import dev.assay.io.Data;
import dev.assay.io.Fingerprint;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import dev.assay.judge.score.Score;
import dev.assay.judge.score.Scorer;
import dev.assay.judge.split.FormatFinder;
import dev.assay.judge.split.SlicedInput;
import dev.assay.judge.split.TestSplitter;
import dev.assay.language.BuildResult;
import dev.assay.language.UnusableProgram;
import dev.assay.model.CheckerSpec;
import dev.assay.model.Comparison;
import dev.assay.model.Content;
import dev.assay.model.Expectation;
import dev.assay.model.GradedProblem;
import dev.assay.model.Limits;
import dev.assay.model.Problem;
import dev.assay.model.ProblemLimits;
import dev.assay.model.ProgramSource;
import dev.assay.model.ResultSummary;
import dev.assay.model.Scoring;
import dev.assay.model.Slice;
import dev.assay.model.Submission;
import dev.assay.model.Task;
import dev.assay.model.TaskResult;
import dev.assay.model.TestFile;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import dev.assay.sandbox.ExecutionResult;
import dev.assay.sandbox.Invocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** One problem made ready for grading: it knows which tasks each submission needs on each test. */
public final class PreparedProblem {
  private final Problem problem;
  private final LocalGrader grader;
  private final FormatFinder finder;
  private final boolean eachAlone;
  private final List<Task.Build> checkers = new ArrayList<>();
  private String checkerFault = "";
  private final ProblemTime time;

  /** A test with all that its tasks are made from, and whether each case gets a run of its own. */
  public record Test(TestFile file, SlicedInput split, Task.Setup setup, boolean runsAlone) {}

  /** One that leaves the files of {@code cases: auto} whole. */
  public PreparedProblem(Problem problem, boolean perCase, LocalGrader grader) throws IOException {
    this(problem, perCase, grader, FormatFinder.NONE);
  }

  public PreparedProblem(Problem problem, boolean perCase, LocalGrader grader, FormatFinder finder)
      throws IOException {
    this.problem = problem;
    this.grader = grader;
    this.finder = finder;
    eachAlone = problem.format().needsRunPerCase() || (perCase && mayRunCasesAlone(problem));
    time = new ProblemTime(problem);
    CheckerSpec checker = problem.checker();
    if (checker != null) {
      loadCheckers(checker.programs());
    }
  }

  /** The points that a package's checker gives a file are not a mean over its cases. */
  private static boolean mayRunCasesAlone(Problem problem) {
    boolean scoresFiles =
        problem.checker() != null
            && problem.rules().ofPackage()
            && !(problem.scoring() instanceof Scoring.Share);
    return problem.format().dividesFiles() || (problem.format().asksToFindCases() && !scoresFiles);
  }

  private void loadCheckers(List<ProgramSource> sources) throws IOException {
    checkerFault = sources.isEmpty() ? "the problem needs a checker, but has none" : "";
    for (ProgramSource source : sources) {
      try {
        checkers.add(grader.helperBuild(source));
      } catch (UnusableProgram e) {
        checkerFault =
            "the checker " + Folders.name(source.path()) + " is unusable: " + e.getMessage();
      }
    }
  }

  public Scorer scorer() {
    return new Scorer(problem, this::runCustomGrader);
  }

  private ExecutionResult runCustomGrader(ProgramSource source, List<String> args, Data input)
      throws IOException, Score.Fault {
    try {
      BuildResult built = grader.judge().builder().build(grader.helperBuild(source));
      if (!(built instanceof BuildResult.Ready program)) {
        throw new Score.Fault("the grader cannot be built: " + built.messages());
      }
      Invocation invocation = program.invocation(problem.limits().checker());
      return grader.judge().sandbox().run(invocation.withArgs(args).withInput(input));
    } catch (UnusableProgram e) {
      throw new Score.Fault("the grader is unusable: " + e.getMessage());
    }
  }

  public ProblemTime time() {
    return time;
  }

  public Problem problem() {
    return problem;
  }

  public List<Task.Build> checkers() {
    return checkers;
  }

  /** Divides a test as this problem's submissions need it. */
  public Test prepare(TestFile file) throws IOException {
    boolean solver =
        problem.submissions().stream().anyMatch(one -> one.code() instanceof Submission.Solver);
    boolean programs =
        problem.submissions().stream().anyMatch(one -> one.code() instanceof Submission.Source);
    boolean runs = programs || !solver;
    boolean alone = wantsAlone(file);
    return prepare(file, new SlicedInput.Needs(runs && !alone, solver, runs && alone));
  }

  /** An exit status, errors and files belong to the run of a whole file. */
  private boolean wantsAlone(TestFile file) {
    return eachAlone && file.settings().terms().expected().isOnlyOutput();
  }

  public Test prepare(TestFile file, SlicedInput.Needs needs) throws IOException {
    SlicedInput split = new TestSplitter(problem, grader.contents(), finder).split(file, needs);
    Slice whole = split.whole();
    // A file whose cases were not found is run whole, however the others are.
    boolean alone = wantsAlone(file) && (whole == null || whole.format().dividesFiles());
    try {
      return new Test(file, split, setup(file.settings(), alone), alone);
    } catch (IOException e) {
      SlicedInput unusable = SlicedInput.unusable("cannot read " + Texts.fileAndCause(e), 1);
      return new Test(file, unusable, setup(problem.authoring().settings(), false), false);
    }
  }

  public Task.Setup setup(TestFile.Settings settings) throws IOException {
    return setup(settings, eachAlone);
  }

  /** What a test's runs need, for the whole file or for cases that stand alone. */
  public Task.Setup setup(TestFile.Settings settings, boolean alone) throws IOException {
    CheckerSpec spec = problem.checker();
    Task.CheckerSetup checker = null;
    if (spec != null) {
      checker =
          new Task.CheckerSetup(
              spec.rules().forTest(settings.terms()),
              checkers,
              settings.checkerArgs(),
              problem.limits().checker());
    }
    // A case cut from its file does not show which line feeds would end it alone.
    boolean loosened = alone && settings.comparison().mode() == Comparison.Mode.EXACT;
    Comparison comparison = loosened ? Comparison.by(Comparison.Mode.LINES) : settings.comparison();
    return Setups.of(settings, comparison, checker, grader.contents());
  }

  /** Why outputs cannot be judged, or empty. */
  public String checkerFault() {
    return checkerFault;
  }

  public GradedProblem describe() {
    ProblemLimits limits = problem.limits();
    ProblemLimits.Given limit = time.limit();
    return new GradedProblem(
        problem.name(),
        limit.millis(),
        limit.origin(),
        limits.memoryMib(),
        Fingerprint.of(limit.millis(), otherLimits()),
        problem.scoring().minimize());
  }

  /** The fingerprint of all limits but the time limit. */
  public String otherLimits() {
    ProblemLimits limits = problem.limits();
    return Fingerprint.of(
        limits.memoryMib(),
        limits.outputMib().orElse(0),
        limits.codeKib().orElse(0),
        limits.compiler(),
        eachAlone);
  }

  /**
   * The tasks that cover a test, in order.
   *
   * @param built how the submission's build went
   */
  public List<Task> tasks(LoadedSubmission loaded, ResultSummary built, Test test) {
    SlicedInput split = test.split();
    if (!split.isUsable()) {
      return List.of(new Task.Assign(Verdict.INVALID, split.fault(), null, split.faultLine()));
    } else if (loaded.isBuiltInSolver()) {
      return split.bulk().stream().<Task>map(Task.Solve::new).toList();
    }
    List<Task> tasks = new ArrayList<>();
    for (Slice slice : test.runsAlone() ? split.alone() : List.of(requireNonNull(split.whole()))) {
      tasks.add(task(loaded, built, test, slice));
    }
    return tasks;
  }

  /** How many {@link #tasks} a built-in solver, or else a program, needs for a test. */
  public int taskCount(boolean builtInSolver, Test test) {
    SlicedInput split = test.split();
    if (!split.isUsable()) {
      return 1;
    } else if (builtInSolver) {
      return split.bulk().size();
    }
    return test.runsAlone() ? split.alone().size() : 1;
  }

  private Task task(LoadedSubmission loaded, ResultSummary built, Test test, Slice slice) {
    Task.Build build = loaded.build();
    if (built.verdict() == Verdict.CE) {
      return new Task.Assign(Verdict.CE, "the program does not compile", slice, 1);
    } else if (build == null || built.verdict() != Verdict.AC) {
      return new Task.Assign(built.verdict(), Texts.firstLine(built.message()), slice, 1);
    } else if (!checkerFault.isEmpty()) {
      return new Task.Assign(Verdict.JE, checkerFault, slice, 1);
    }
    int cpuMillis = time.millisFor(loaded.submission(), test.file());
    Content answer = slice.answer();
    Limits limits =
        Setups.limits(problem, cpuMillis, answer == null ? 0 : answer.size(), test.setup());
    boolean watched = false;
    for (Expectation demand : loaded.submission().expectations()) {
      watched |=
          demand.timeRole() == Expectation.TimeRole.MUST_EXCEED
              && demand.covers(test.file().name());
    }
    return new Task.Execute(
        build, slice, test.runsAlone(), limits, watched ? time.timeoutMillis() : 0, test.setup());
  }

  /** Times the programs that a limit is derived from on one test, outside a run. */
  public OptionalLong slowestAccepted(TestFile file) throws IOException {
    List<Task> tasks = new ArrayList<>();
    Test test = prepare(file);
    for (Submission submission : problem.submissions()) {
      if (time.isSetBy(submission, file)) {
        tasks.addAll(
            tasks(LoadedSubmission.load(problem, submission, grader), ResultSummary.BUILT, test));
      }
    }
    tasks.removeIf(task -> !(task instanceof Task.Execute));
    return grader
        .pool()
        .map(tasks, grader.judge()::run)
        .map(TaskResult::summary)
        .filter(summary -> summary.verdict() != Verdict.TLE)
        .flatMap(summary -> Stream.ofNullable(summary.usage()))
        .mapToLong(Usage::cpuMillis)
        .max();
  }
}
