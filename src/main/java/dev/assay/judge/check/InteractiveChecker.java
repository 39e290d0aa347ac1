package dev.assay.judge.check;

import dev.assay.io.Data;
import dev.assay.io.Texts;
import dev.assay.judge.run.ProgramRunner;
import dev.assay.model.CheckerResult;
import dev.assay.model.Task;
import dev.assay.model.Verdict;
import dev.assay.sandbox.ExecutionResult;
import dev.assay.sandbox.Invocation;
import dev.assay.sandbox.Sandbox;
import java.io.IOException;

/** An ICPC output validator that runs beside the program and talks to it. */
final class InteractiveChecker extends IcpcChecker {
  InteractiveChecker(Invocation program, Task.CheckerSetup setup, Sandbox sandbox) {
    super(program, setup, sandbox);
  }

  @Override
  public CheckerResult test(ProgramRunner program, Data input, Data answer) throws IOException {
    return allPasses(program, input, answer);
  }

  @Override
  CheckerResult onePass(ProgramRunner program, Data input, IcpcFeedback feedback)
      throws IOException {
    Sandbox.Dialogue dialogue =
        program.converse(feedback.invocation(input), ended -> !IcpcFeedback.accepts(ended));
    ExecutionResult checker = dialogue.partner();
    CheckerResult judged = feedback.read(checker);
    try (ExecutionResult execution = dialogue.program()) {
      long checkerMillis = checker.usage().cpuMillis() + checker.waitedMillis();
      if (execution.tripped() == ExecutionResult.Tripped.WALL
          && checkerMillis > execution.usage().wallMillis() / 2) {
        return CheckerResult.of(
            Verdict.JE,
            "the checker kept the program waiting: it took " + Texts.seconds(checkerMillis));
      }
      // Once the checker has rejected, the program's crash on the closed pipe is not the reason.
      boolean rejectedFirst =
          judged.verdict() == Verdict.WA
              && checker.endMicros() <= execution.endMicros()
              && execution.usage().cpuMillis() <= program.limits().cpuMillis();
      CheckerResult exit = program.exitVerdict(execution);
      return judged.verdict() == Verdict.JE || rejectedFirst || exit.isAccepted() ? judged : exit;
    }
  }
}
