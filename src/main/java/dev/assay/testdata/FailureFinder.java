package dev.assay.testdata;

import static java.util.Objects.requireNonNull;

import dev.assay.io.AssayException;
import dev.assay.io.Data;
import dev.assay.io.LinearPattern;
import dev.assay.judge.LoadedSubmission;
import dev.assay.judge.PreparedTest;
import dev.assay.judge.run.RunOptions;
import dev.assay.judge.score.Score;
import dev.assay.model.Points;
import dev.assay.model.Signal;
import dev.assay.model.Verdict;
import dev.assay.model.problem.Scoring;
import dev.assay.model.problem.Submission;
import dev.assay.model.run.TestResult;
import dev.assay.model.task.CheckerResult;
import dev.assay.model.task.Content;
import dev.assay.model.task.Slice;
import dev.assay.sandbox.ExecutionResult;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Has the grader grade programs, and describes where they fail or lose points. Any thread may use
 * it.
 */
public record FailureFinder(ProblemTools tools, Submission reference) {
  /** For a program that is held to the problem's own time limit alone. */
  public static final int WHOLE_LIMIT = Integer.MAX_VALUE;

  private static final RunOptions VERDICT_ONLY = RunOptions.USUAL.withVerdictOnly(true);

  /** A failed assertion, but none of C++'s library, whose names start with an underscore. */
  private static final LinearPattern ASSERTION =
      new LinearPattern("Assertion [`']([^_]|$)|AssertionError|[Aa]ssertion (`.*` )?failed");

  /** What runtimes print when they end a program. */
  private static final Pattern CRASH =
      Pattern.compile(
          "(?i)error|exception|panic|assertion|terminate"
              + " called|corrupt|free\\(\\)|malloc|terminated");

  /** How a program did on a test. */
  public record Outcome(TestResult result, Optional<Failure> failure) {}

  public FailureFinder {
    if (!tools.grader().checkerFault().isEmpty()) {
      throw AssayException.grader(tools.grader().checkerFault());
    }
  }

  /** Throws {@link BadData} for a test that a run would not count. */
  public Outcome test(
      LoadedSubmission program, List<String> variables, PreparedTest test, int mostMillis)
      throws IOException {
    Slice whole = test.split().whole();
    Content stored = whole == null ? null : whole.answer();
    if (whole == null || stored == null) {
      throw new BadData(test.split().fault());
    }
    int kept = (int) Math.min(InputTexts.MAX_BYTES, stored.size() + 8 * Failure.SHOWN_LENGTH);
    AtomicReference<LastRun> last = new AtomicReference<>(new LastRun(Data.EMPTY, "", false));
    RunOptions options =
        VERDICT_ONLY
            .withVariables(variables)
            .withObserver(
                run ->
                    last.set(
                        new LastRun(
                            Data.of(run.output().head(kept)), run.ending(), isRefusal(run))));
    TestResult result = tools.grader().grade(program, test, options, mostMillis);
    if (!result.isGradable()) {
      throw new BadData(result.summary().message());
    }
    boolean failed = result.verdict().isRejection() || result.verdict() == Verdict.JE;
    Optional<String> message = failed ? Optional.of(message(result)) : lostPoints(result, test);
    if (message.isEmpty()) {
      return new Outcome(result, Optional.empty());
    }
    LastRun run = requireNonNull(last.get());
    Data answer = tools.data(stored);
    double rightFraction =
        test.runsAlone()
            ? (result.summary().cases() - 0.5) / whole.cases()
            : rightFraction(answer, run.output());
    Verdict verdict = failed ? result.verdict() : Verdict.AC;
    return new Outcome(
        result,
        Optional.of(
            new Failure(
                tools.data(whole.input()),
                test.file().settings(),
                answer,
                CheckerResult.of(verdict, message.get()),
                verdict == Verdict.RTE ? run.ending() : "",
                verdict == Verdict.RTE && run.isRefusal(),
                run.output().excerpt(Failure.SHOWN_LENGTH),
                rightFraction)));
  }

  private record LastRun(Data output, String ending, boolean isRefusal) {}

  /**
   * Whether a program failed an assertion of its own, or aborted or exited with an error by itself.
   */
  private static boolean isRefusal(ExecutionResult run) {
    boolean choseToEnd =
        run.exitedWith(-Signal.SIGABRT.number)
            || (run.exited() && run.exitStatus() > 0 && run.exitStatus() < 128);
    return choseToEnd
        && (!CRASH.matcher(run.errors()).find()
            || run.errors()
                .lines()
                .anyMatch(line -> !line.contains("malloc") && ASSERTION.isIn(line)));
  }

  /** A single case needs no number. */
  private static String message(TestResult result) {
    List<TestResult.Failure> failures = result.failures(1);
    return result.summary().cases() == 1 && !failures.isEmpty()
        ? failures.get(0).detail().message()
        : result.summary().message();
  }

  /** Says so if the checker gives an accepted output worse points than it gives the reference's. */
  private Optional<String> lostPoints(TestResult result, PreparedTest test) throws IOException {
    Points points = result.summary().points();
    Scoring scoring = tools.problem().scoring();
    if (points == null
        || (points.multiplier() ? points.value() >= 1 : !scoring.addsCheckerScores())) {
      return Optional.empty();
    }
    Points best =
        tools.grader().grade(tools.ready(reference), test, VERDICT_ONLY).summary().points();
    boolean comparable = best != null && best.multiplier() == points.multiplier();
    if (!comparable && !points.multiplier()) {
      return Optional.empty();
    }
    double most = comparable ? requireNonNull(best).value() : 1;
    double lost = scoring.minimize() ? points.value() - most : most - points.value();
    return lost < Score.EPSILON
        ? Optional.empty()
        : Optional.of(
            "it earns "
                + points.describe()
                + ", and the reference "
                + new Points(most, points.multiplier()).describe());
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
