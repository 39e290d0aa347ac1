package dev.assay.judge;

import static java.util.Objects.requireNonNull;

import dev.assay.language.ProgramLoader;
import dev.assay.language.UnusableProgram;
import dev.assay.model.Checking;
import dev.assay.model.Comparison;
import dev.assay.model.Content;
import dev.assay.model.Fingerprint;
import dev.assay.model.Folders;
import dev.assay.model.Format;
import dev.assay.model.GradedProblem;
import dev.assay.model.GradedTest;
import dev.assay.model.Limits;
import dev.assay.model.Outcome;
import dev.assay.model.Problem;
import dev.assay.model.ProblemLimits;
import dev.assay.model.ProgramSource;
import dev.assay.model.Scoring;
import dev.assay.model.Slice;
import dev.assay.model.Submission;
import dev.assay.model.Task;
import dev.assay.model.TestFile;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.problems.Framing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One problem made ready for grading: it knows which tasks each submission needs on each test. */
public final class Contest {
  /** What accepted programs may take while the time limit is still to be derived from them. */
  private static final int PROVISIONAL_MILLIS = 60_000;

  private static final int FALLBACK_MILLIS = 2000;

  private final Problem problem;
  private final LocalContents contents;
  private final boolean eachAlone;
  private final List<Task.Build> checkers = new ArrayList<>();
  private String checkerFault = "";
  private ProblemLimits.@Nullable Given time;

  /** A test with all that its tasks are made from. */
  public record Test(TestFile file, SplitTest split, Task.Setup setup) {}

  public Contest(
      Problem problem, boolean perCase, LocalContents contents, Supplier<ProgramLoader> loader)
      throws IOException {
    this.problem = problem;
    this.contents = contents;
    eachAlone =
        !(problem.format() instanceof Format.Whole)
            && (perCase || Framing.isOneCaseARun(problem.format()));
    time = problem.limits().time() instanceof ProblemLimits.Given given ? given : null;
    Checking checking = problem.checking();
    if (checking != null) {
      checkerFault =
          checking.programs().isEmpty() ? "the problem needs a checker, but has none" : "";
      for (ProgramSource source : checking.programs()) {
        try {
          checkers.add(new Task.Build(loader.get().load(source).program(), Limits.COMPILER));
        } catch (UnusableProgram e) {
          checkerFault =
              "the checker " + Folders.name(source.path()) + " is unusable: " + e.getMessage();
        }
      }
    }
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
    return prepare(
        file,
        new SplitTest.Needs(
            !eachAlone && (programs || !solver), solver, eachAlone && (programs || !solver)));
  }

  public Test prepare(TestFile file, SplitTest.Needs needs) throws IOException {
    return new Test(
        file, new Splitter(contents).split(problem, file, needs), setup(file.settings()));
  }

  public Task.Setup setup(TestFile.Settings settings) throws IOException {
    Checking checking = problem.checking();
    Task.Checker checker =
        checking == null
            ? null
            : new Task.Checker(
                checking.protocol(),
                checkers,
                settings.checkerArgs(),
                problem.limits().checker(),
                checking.passes(),
                checking.fullPoints());
    // A case cut from its file does not show which line feeds would end it alone.
    boolean loosened = eachAlone && settings.comparison().mode() == Comparison.Mode.EXACT;
    return new Task.Setup(
        settings.args(),
        contents.addAll(settings.files()),
        loosened ? Comparison.by(Comparison.Mode.LINES) : settings.comparison(),
        checker);
  }

  /** Why outputs cannot be judged, or empty. */
  public String checkerFault() {
    return checkerFault;
  }

  public GradedTest describe(int number, Test test) {
    Task.Setup setup = test.setup();
    return new GradedTest(
        number,
        problem.name(),
        test.file().name(),
        test.file().settings().secret(),
        test.split().fault(),
        test.split().fingerprint(),
        Fingerprint.of(setup.args(), setup.files()),
        Fingerprint.of(setup.comparison(), setup.checker()));
  }

  public GradedProblem describe() {
    ProblemLimits limits = problem.limits();
    ProblemLimits.Given limit = timeLimit();
    return new GradedProblem(
        problem.name(),
        limit.millis(),
        limit.origin(),
        limits.memoryMib(),
        Fingerprint.of(limit.millis(), otherLimits()),
        problem.scoring() instanceof Scoring.Legacy legacy && legacy.minimize());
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

  /** Whether this run of this submission is one that the time limit is derived from. */
  public boolean calibrates(Submission submission, TestFile test) {
    return problem.limits().time() instanceof ProblemLimits.Derived
        && submission.expectations().stream()
            .anyMatch(
                expectation -> expectation.setsTimeLimit() && expectation.covers(test.name()));
  }

  /** Settles the time limit, given the slowest of the runs that it is derived from. */
  public void deriveTimeLimit(OptionalLong slowestMillis) {
    if (problem.limits().time() instanceof ProblemLimits.Derived rule
        && slowestMillis.isPresent()) {
      double steps =
          Math.ceil(slowestMillis.getAsLong() * rule.multiplier() / rule.resolutionMillis());
      time =
          new ProblemLimits.Given(
              (int) (Math.max(1, steps) * rule.resolutionMillis()),
              "the accepted programs: "
                  + Texts.number(rule.multiplier())
                  + " times the slowest, "
                  + Texts.seconds(slowestMillis.getAsLong())
                  + ", rounded up");
    }
  }

  public ProblemLimits.Given timeLimit() {
    return time != null
        ? time
        : new ProblemLimits.Given(FALLBACK_MILLIS, "the default, as no accepted program ran");
  }

  /**
   * The tasks that cover a test, in order.
   *
   * @param built how the submission's build went
   */
  public List<Task> tasks(Entrant entrant, Outcome built, Test test) {
    SplitTest split = test.split();
    List<Task> tasks = new ArrayList<>();
    Task.Build build = entrant.build();
    if (!split.isUsable()) {
      tasks.add(new Task.Assign(Verdict.INVALID, split.fault(), null, split.faultLine()));
    } else if (entrant.submission().code() instanceof Submission.Solver) {
      split.bulk().forEach(slice -> tasks.add(new Task.Solve(slice)));
    } else {
      int cpuMillis =
          calibrates(entrant.submission(), test.file()) ? PROVISIONAL_MILLIS : timeLimit().millis();
      for (Slice slice : eachAlone ? split.alone() : List.of(requireNonNull(split.whole()))) {
        Content answer = slice.answer();
        if (build == null || built.verdict() != Verdict.AC) {
          tasks.add(
              new Task.Assign(
                  built.verdict(),
                  built.verdict() == Verdict.CE
                      ? "the program does not compile"
                      : Texts.firstLine(built.message()),
                  slice,
                  1));
        } else if (!checkerFault.isEmpty()) {
          tasks.add(new Task.Assign(Verdict.JE, checkerFault, slice, 1));
        } else {
          tasks.add(
              new Task.Execute(
                  build,
                  slice,
                  eachAlone,
                  problem.limits().forRun(cpuMillis, answer == null ? 0 : answer.size()),
                  test.setup()));
        }
      }
    }
    return tasks;
  }
}
