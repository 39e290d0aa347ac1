package dev.assay.testdata.jury;

import dev.assay.io.Fingerprint;
import dev.assay.io.Texts;
import dev.assay.judge.run.RunOptions;
import dev.assay.model.Verdict;
import dev.assay.model.task.ResultSummary;
import dev.assay.model.task.Task;
import dev.assay.testdata.FailureFinder;
import dev.assay.testdata.InputTexts;
import dev.assay.testdata.ProblemTools;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs programs on inputs, each pair once. Any thread may use it. */
public final class ProgramRuns {
  /** Many mutants never end. One gets this long, or ten times what its original needs. */
  private static final int QUICK_MILLIS = 100;

  private static final int SLOWER = 10;

  private static final int SHOWN_LENGTH = 2000;
  private static final Pattern MARK = Pattern.compile("@assay (\\d{1,18})\n");

  private final ProblemTools tools;
  private final FailureFinder finder;
  private final Ledger ledger;
  private final String limits;

  /** A program fails if it is rejected, or is accepted with fewer points than the reference. */
  public record Result(
      Verdict verdict,
      boolean fails,
      boolean isRefusal,
      long cpuMillis,
      String message,
      String output)
      implements Serializable {
    public boolean passes() {
      return verdict == Verdict.AC && !fails;
    }

    /** A program that only lacks time or memory says nothing of an answer. */
    boolean dissents() {
      return verdict == Verdict.WA || verdict == Verdict.RTE || verdict == Verdict.JE;
    }
  }

  ProgramRuns(ProblemTools tools, FailureFinder finder, Ledger ledger) {
    this.tools = tools;
    this.finder = finder;
    this.ledger = ledger;
    limits = Fingerprint.of(tools.grader().time().limit().millis(), tools.grader().otherLimits());
  }

  FailureFinder finder() {
    return finder;
  }

  /** The hash of all that a program's runs depend on, but for the test. */
  public String key(CandidateProgram candidate) {
    Task.Build build = candidate.program().build();
    return Fingerprint.of(
        build == null ? candidate.name : tools.machine().judge().key(build),
        candidate.variant().variables(),
        limits);
  }

  public boolean builds(CandidateProgram candidate) throws IOException {
    if (candidate.builds.isEmpty()) {
      candidate.builds = Optional.of(build(candidate).verdict() == Verdict.AC);
    }
    return candidate.isBuilt();
  }

  public Result build(CandidateProgram candidate) throws IOException {
    return ledger.recall(
        Result.class,
        () -> {
          ResultSummary built = tools.grader().build(candidate.program());
          tools.stopSignal().throwIfRequested();
          tools.machine().throwIfCancelled();
          return new Result(built.verdict(), false, false, 0, built.message(), "");
        },
        "build",
        key(candidate));
  }

  public Result run(CandidateProgram candidate, TestInput test) throws IOException {
    Result result = candidate.results.get(test.key());
    if (result == null) {
      CandidateProgram original = candidate.original;
      result =
          original != null && !candidate.variant().differsOn().test(test)
              ? run(original, test)
              : run(candidate, test, allowance(candidate, test), "first");
      candidate.results.put(test.key(), result);
    }
    return result;
  }

  /** Runs a program a second time, under the problem's own limit. That result stands. */
  public Result rerun(CandidateProgram candidate, TestInput test) throws IOException {
    Result result = run(candidate, test, FailureFinder.WHOLE_LIMIT, "second");
    candidate.results.put(test.key(), result);
    return result;
  }

  private Result run(CandidateProgram candidate, TestInput test, int mostMillis, String which)
      throws IOException {
    return ledger.recall(
        Result.class,
        () -> {
          FailureFinder.Outcome outcome = test(candidate, test, mostMillis);
          long millis = outcome.result().millis().orElse(0);
          return outcome
              .failure()
              .map(
                  failure ->
                      new Result(
                          failure.verdict(),
                          failure.verdict() != Verdict.JE,
                          failure.isRefusal(),
                          millis,
                          failure.message(),
                          Texts.cut(failure.output(), SHOWN_LENGTH)))
              .orElse(new Result(Verdict.AC, false, false, millis, "", ""));
        },
        which,
        key(candidate),
        test.key());
  }

  /** A run that is not remembered. */
  public FailureFinder.Outcome test(CandidateProgram candidate, TestInput test, int mostMillis)
      throws IOException {
    FailureFinder.Outcome outcome =
        finder.test(candidate.program(), candidate.variant().variables(), test.test(), mostMillis);
    tools.machine().throwIfCancelled();
    return outcome;
  }

  /** How long a program may take, within the problem's limit. */
  public int allowance(CandidateProgram candidate, TestInput test) throws IOException {
    CandidateProgram original = candidate.original;
    return original == null
        ? FailureFinder.WHOLE_LIMIT
        : (int) Math.max(QUICK_MILLIS, SLOWER * run(original, test).cpuMillis());
  }

  /**
   * The numbers that an instrumented program wrote to standard error, each as a line {@code @assay
   * N}.
   */
  public record Marks(Verdict verdict, List<Long> numbers) implements Serializable {}

  public Marks marks(CandidateProgram instrumented, TestInput test, int mostMillis)
      throws IOException {
    return ledger.recall(
        Marks.class,
        () -> {
          List<Long> numbers = new ArrayList<>();
          RunOptions options =
              RunOptions.USUAL
                  .with()
                  .verdictOnly(true)
                  .variables(instrumented.variant().variables())
                  .kept(RunOptions.Kept.WHOLE_ERRORS)
                  .observer(
                      run ->
                          MARK.matcher(
                                  tools.problem().isDrivenByChecker()
                                      ? run.errors()
                                      : InputTexts.of(run.wholeErrors()))
                              .results()
                              .forEach(mark -> numbers.add(Long.valueOf(mark.group(1)))))
                  .build();
          Verdict verdict =
              tools
                  .grader()
                  .grade(instrumented.program(), test.test(), options, mostMillis)
                  .verdict();
          tools.machine().throwIfCancelled();
          return new Marks(verdict, List.copyOf(numbers));
        },
        "marks",
        key(instrumented),
        test.key());
  }
}
