package dev.assay.authoring;

import static java.util.Objects.requireNonNull;

import dev.assay.io.AssayException;
import dev.assay.io.Bytes;
import dev.assay.io.Data;
import dev.assay.judge.Judge;
import dev.assay.judge.PreparedProblem;
import dev.assay.judge.run.ProgramRunner;
import dev.assay.model.CheckerResult;
import dev.assay.model.Limits;
import dev.assay.model.Task;
import dev.assay.model.TestFile;
import dev.assay.model.Verdict;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.StringUtils;

/** Compares one program with a problem's reference. Any thread may use it. */
final class DifferentialTester {
  static final int SHOWN_LENGTH = 4000;

  /**
   * On an input that Assay made up, the reference gets at least so long, and twice the time limit.
   */
  private static final int LEAST_REFERENCE_MILLIS = 2000;

  private final ProblemTools tools;
  private final PreparedProblem prepared;
  private final Task.Build program;
  private final ReferenceSolver reference;
  private final TimeLimit timeLimit;
  private final AtomicLong runs = new AtomicLong();

  DifferentialTester(
      ProblemTools tools, Task.Build program, ReferenceSolver reference, TimeLimit timeLimit)
      throws IOException {
    this.tools = tools;
    this.program = program;
    this.reference = reference;
    this.timeLimit = timeLimit;
    prepared = new PreparedProblem(tools.problem(), false, tools.grader());
    if (!prepared.checkerFault().isEmpty()) {
      throw AssayException.grader(prepared.checkerFault());
    }
  }

  ReferenceSolver reference() {
    return reference;
  }

  long runs() {
    return runs.get();
  }

  /** How the program fails on an input, if it does. An invalid one throws {@link BadData}. */
  Optional<Failure> test(Data input, TestFile.Settings settings) throws IOException {
    tools.validator().validate(input, settings);
    return test(input, settings, answer(input, settings, ProblemTools.GENEROUS_MILLIS));
  }

  /**
   * As {@link #test}, for an input that Assay made up: one that the checker fails on is invalid.
   */
  Optional<Failure> testMadeUp(Data input, TestFile.Settings settings) throws IOException {
    tools.validator().validate(input, settings);
    return testUnvalidated(input, settings);
  }

  Optional<Failure> testUnvalidated(Data input, TestFile.Settings settings) throws IOException {
    Data answer = answer(input, settings, Math.max(LEAST_REFERENCE_MILLIS, 2 * timeLimit.millis()));
    Optional<Failure> failure = run(input, settings, answer);
    if (failure.isPresent() && failure.get().result().verdict() == Verdict.JE) {
      throw new BadData(failure.get().result().detail().message());
    }
    return failure;
  }

  /** How the program fails on an input whose answer is known, if it does. */
  Optional<Failure> test(Data input, TestFile.Settings settings, Data answer) throws IOException {
    Optional<Failure> failure = run(input, settings, answer);
    if (failure.isPresent() && failure.get().result().verdict() == Verdict.JE) {
      throw AssayException.grader(failure.get().result().detail().message());
    }
    return failure;
  }

  Data answer(Data input, TestFile.Settings settings, int cpuMillis) throws IOException {
    Bytes answer = new Bytes();
    reference.answer(input, settings, cpuMillis, answer);
    return Data.of(answer.toArray());
  }

  private Optional<Failure> run(Data input, TestFile.Settings settings, Data answer)
      throws IOException {
    runs.incrementAndGet();
    Task.Setup setup = prepared.setup(settings);
    Limits limits = tools.problem().limits().forRun(timeLimit.millis(), answer.size());
    Judge judge = tools.grader().judge();
    ProgramRunner runner = judge.runner(program, limits, setup);
    AtomicReference<Data> output = new AtomicReference<>(Data.EMPTY);
    runner.showOutputTo(
        printed ->
            output.set(
                Data.of(
                    printed.head(
                        (int) Math.min(InputTexts.MAX_BYTES, answer.size() + 8 * SHOWN_LENGTH)))));
    CheckerResult result = judge.checker(setup, program.program()).test(runner, input, answer);
    if (result.isAccepted()) {
      return Optional.empty();
    }
    Data printed = requireNonNull(output.get());
    String crash = result.verdict() == Verdict.RTE ? runner.lastEnding() : "";
    return Optional.of(
        new Failure(
            input,
            settings,
            answer,
            result,
            crash,
            printed.excerpt(SHOWN_LENGTH),
            rightFraction(answer, printed)));
  }

  /**
   * By lines where the answer has several, as each is often one case or query, and else by words.
   */
  private static double rightFraction(Data answer, Data output) throws IOException {
    String expected = InputTexts.of(answer).strip();
    int right = StringUtils.indexOfDifference(expected, InputTexts.of(output));
    char separator = expected.indexOf('\n') >= 0 ? '\n' : ' ';
    int before =
        StringUtils.countMatches(right < 0 ? expected : expected.substring(0, right), separator);
    return (before + 0.5) / (StringUtils.countMatches(expected, separator) + 1);
  }
}
