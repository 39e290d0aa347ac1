package dev.assay.judge.run;

import dev.assay.io.AssayException;
import dev.assay.io.Data;
import dev.assay.language.BuildResult;
import dev.assay.model.CheckerResult;
import dev.assay.model.FailureDetail;
import dev.assay.model.Limits;
import dev.assay.model.Usage;
import dev.assay.sandbox.ExecutionResult;
import dev.assay.sandbox.Invocation;
import dev.assay.sandbox.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Runs one built program under one task's limits, and keeps what its runs used. */
public final class ProgramRunner {
  /** In a dialogue the program also waits for the checker. */
  private static final int DIALOGUE_SLACK_MILLIS = 2000;

  /** So much of that slack is for waits for a core, before they count as a reason to try again. */
  private static final int TOLERATED_WAIT_MILLIS = 500;

  private static final int MOST_DIALOGUES = 5;

  private final Sandbox sandbox;
  private final BuildResult.Ready program;
  private final Limits limits;
  private final Invocation invocation;
  private @Nullable Usage usage;
  private boolean closeToLimit;
  private boolean dependedOnMachine;
  private int runUntilMillis;
  private String lastEnding = "";
  private String lastException = "";
  private IOConsumer<Data> outputReader = IOConsumer.noop();

  /** The files are put in the program's working folder. */
  public ProgramRunner(
      Sandbox sandbox,
      BuildResult.Ready program,
      Limits limits,
      List<String> args,
      Map<String, Data> files) {
    this.sandbox = sandbox;
    this.program = program;
    this.limits = limits;
    invocation = program.invocation(limits).withArgs(args).withWorkFiles(files);
  }

  /** Lets later runs go on to so much CPU time. The limits still decide their verdicts. */
  public void letRunUntil(int cpuMillis) {
    runUntilMillis = cpuMillis;
  }

  /** Shows each later run's output to a reader, before it is deleted. */
  public void showOutputTo(IOConsumer<Data> reader) {
    outputReader = reader;
  }

  /** Runs the program, twice if the machine may have caused the first run's failure. */
  public ExecutionResult run(Data input) throws IOException {
    ExecutionResult execution = runOnce(input);
    if (ExitVerdicts.deservesSecondRun(execution, limits)) {
      execution.close();
      ExecutionResult first = execution;
      execution = runOnce(input);
      noteSecondRun(first, execution);
    }
    measure(execution);
    outputReader.accept(execution.output());
    return execution;
  }

  /** Runs the program in a way that counts for neither its usage nor its messages. */
  public ExecutionResult runAside(Data input) throws IOException {
    return runOnce(input);
  }

  private ExecutionResult runOnce(Data input) throws IOException {
    ExecutionResult execution = sandbox.run(extended(invocation).withInput(input));
    if (execution.tripped() == ExecutionResult.Tripped.CANCELLED) {
      throw AssayException.grader("the sandbox was closed");
    }
    return heldTo(invocation, execution);
  }

  private Invocation extended(Invocation run) {
    return run.withBounds(run.bounds().withCpuAtLeast(runUntilMillis));
  }

  private ExecutionResult heldTo(Invocation run, ExecutionResult execution) {
    return runUntilMillis > run.bounds().cpuMillis() ? execution.heldTo(run.bounds()) : execution;
  }

  /** Runs the program beside a checker, and ends it early if the checker rejects. */
  public Sandbox.Dialogue converse(Invocation checker, Predicate<ExecutionResult> rejects)
      throws IOException {
    Sandbox.Dialogue dialogue = converseOnce(checker, rejects, 0);
    long allowedMillis = 0;
    for (int runs = 1; runs < MOST_DIALOGUES; runs++) {
      long heldUpMillis = heldUpMillis(dialogue);
      boolean heldUp = heldUpMillis > allowedMillis + TOLERATED_WAIT_MILLIS;
      ExecutionResult earlier = dialogue.program();
      if (!heldUp && (runs > 1 || !ExitVerdicts.deservesSecondRun(earlier, limits))) {
        break;
      }
      dialogue.close();
      // The waits so far are only those of the part of the dialogue that took place.
      allowedMillis = heldUp ? 3 * heldUpMillis : 0;
      dialogue = converseOnce(checker, rejects, allowedMillis);
      noteSecondRun(earlier, dialogue.program());
    }
    measure(dialogue.program());
    return dialogue;
  }

  private Sandbox.Dialogue converseOnce(
      Invocation checker, Predicate<ExecutionResult> rejects, long allowedMillis)
      throws IOException {
    long wallMillis = 2 * invocation.bounds().wallMillis() + DIALOGUE_SLACK_MILLIS + allowedMillis;
    Invocation held = invocation.withWallLimit(wallMillis);
    Invocation ours = extended(held);
    Invocation theirs =
        checker.withWallLimit(ours.bounds().wallMillis() + checker.bounds().wallMillis());
    Sandbox.Dialogue dialogue = sandbox.converse(ours, theirs, rejects);
    return new Sandbox.Dialogue(heldTo(held, dialogue.program()), dialogue.partner());
  }

  /** How long a side that ran out of wall time slept because the other waited for a core. */
  private static long heldUpMillis(Sandbox.Dialogue dialogue) {
    if (dialogue.program().tripped() == ExecutionResult.Tripped.WALL) {
      return dialogue.partner().waitedMillis();
    }
    return dialogue.partner().tripped() == ExecutionResult.Tripped.WALL
        ? dialogue.program().waitedMillis()
        : 0;
  }

  private void noteSecondRun(ExecutionResult first, ExecutionResult second) {
    dependedOnMachine |= second.exitedWith(0);
    closeToLimit |=
        ExitVerdicts.isClose(first, limits)
            || (first.tripped() == ExecutionResult.Tripped.WALL && second.exitedWith(0));
  }

  private void measure(ExecutionResult execution) {
    usage = Usage.peak(usage, execution.usage());
    closeToLimit |= ExitVerdicts.isClose(execution, limits);
    dependedOnMachine |= ExitVerdicts.mayBeMachinesFault(execution);
    lastEnding = execution.ending();
    // The message of a crash has its standard error already.
    boolean unexplained = execution.exitedWith(0) || execution.timedOut();
    lastException =
        unexplained
            ? UncaughtException.in(
                execution.errors(), program.toolchain().language().symptoms().uncaught())
            : "";
  }

  /** AC if the program ended well, so that its output decides. */
  public CheckerResult exitVerdict(ExecutionResult execution) {
    return ExitVerdicts.of(execution, limits, program);
  }

  /** Adds to a failure the exception that ended a thread of the last run, if one did. */
  public CheckerResult explained(CheckerResult result) {
    if (lastException.isEmpty() || !result.verdict().isRejection()) {
      return result;
    }
    FailureDetail detail = result.detail().withRemark("the program threw: " + lastException);
    return new CheckerResult(result.verdict(), detail, result.points());
  }

  public Limits limits() {
    return limits;
  }

  /** The most that any run so far used; null before the first. */
  public @Nullable Usage usage() {
    return usage;
  }

  public boolean wasCloseToLimit() {
    return closeToLimit;
  }

  /** Whether the runs so far would probably end the same way another time. */
  public boolean wasSteady() {
    return !closeToLimit && !dependedOnMachine;
  }

  /** How the last run ended, such as "exited with status 1". */
  public String lastEnding() {
    return lastEnding;
  }
}
