package dev.assay.judge.run;

import dev.assay.io.AssayException;
import dev.assay.io.Data;
import dev.assay.language.BuildResult;
import dev.assay.model.CheckerResult;
import dev.assay.model.Limits;
import dev.assay.model.Usage;
import dev.assay.sandbox.ExecutionResult;
import dev.assay.sandbox.Invocation;
import dev.assay.sandbox.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs one built program under one task's limits, and keeps what its runs used. */
public final class ProgramRunner {
  /** In a dialogue the program also waits for the checker. */
  private static final int DIALOGUE_SLACK_MILLIS = 2000;

  private final Sandbox sandbox;
  private final BuildResult.Ready program;
  private final Limits limits;
  private final Invocation invocation;
  private @Nullable Usage usage;
  private boolean closeToLimit;
  private boolean passedSecondRun;
  private String lastEnding = "";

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
    return execution;
  }

  private ExecutionResult runOnce(Data input) throws IOException {
    ExecutionResult execution = sandbox.run(invocation.withInput(input));
    if (execution.tripped() == ExecutionResult.Tripped.CANCELLED) {
      throw AssayException.grader("the sandbox was closed");
    }
    return execution;
  }

  /** Runs the program beside a checker, and ends it early if the checker rejects. */
  public Sandbox.Dialogue converse(Invocation checker, Predicate<ExecutionResult> rejects)
      throws IOException {
    long wallMillis = 2 * invocation.bounds().wallMillis() + DIALOGUE_SLACK_MILLIS;
    Invocation ours = invocation.withWallLimit(wallMillis);
    Invocation theirs = checker.withWallLimit(wallMillis + checker.bounds().wallMillis());
    Sandbox.Dialogue dialogue = sandbox.converse(ours, theirs, rejects);
    if (ExitVerdicts.deservesSecondRun(dialogue.program(), limits)) {
      dialogue.close();
      ExecutionResult first = dialogue.program();
      dialogue = sandbox.converse(ours, theirs, rejects);
      noteSecondRun(first, dialogue.program());
    }
    measure(dialogue.program());
    return dialogue;
  }

  private void noteSecondRun(ExecutionResult first, ExecutionResult second) {
    passedSecondRun |= second.exitedWith(0);
    closeToLimit |=
        ExitVerdicts.isClose(first, limits)
            || (first.tripped() == ExecutionResult.Tripped.WALL && second.exitedWith(0));
  }

  private void measure(ExecutionResult execution) {
    usage = Usage.peak(usage, execution.usage());
    closeToLimit |= ExitVerdicts.isClose(execution, limits);
    lastEnding = execution.ending();
  }

  /** AC if the program ended well, so that its output decides. */
  public CheckerResult exitVerdict(ExecutionResult execution) {
    return ExitVerdicts.of(execution, limits, program);
  }

  public void letRunUntil(int millis) {}

  public CheckerResult explained(CheckerResult result) {
    return result;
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
    return !closeToLimit && !passedSecondRun;
  }

  /** How the last run ended, such as "exited with status 1". */
  public String lastEnding() {
    return lastEnding;
  }
}
