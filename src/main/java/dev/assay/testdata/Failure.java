package dev.assay.testdata;

import dev.assay.io.Data;
import dev.assay.model.Verdict;
import dev.assay.model.problem.TestSettings;
import dev.assay.model.task.CheckerResult;

/**
 * An input on which a program fails, or earns less than the reference.
 *
 * @param crash how the program ended, if it crashed
 * @param isRefusal it stopped of its own accord, as programs do on an input that they take to be
 *     invalid
 * @param output the start of what it printed
 * @param rightFraction how many of the answer's words it printed before the first wrong one
 */
public record Failure(
    Data input,
    TestSettings settings,
    Data answer,
    CheckerResult result,
    String crash,
    boolean isRefusal,
    String output,
    double rightFraction) {
  /** How much of an input or output is shown. */
  public static final int SHOWN_LENGTH = 4000;

  public Verdict verdict() {
    return result.verdict();
  }

  public String message() {
    return result.detail().message();
  }

  public boolean isLike(Failure other) {
    return result.verdict() == other.result.verdict() && crash.equals(other.crash);
  }

  public Failure under(TestSettings others) {
    return new Failure(input, others, answer, result, crash, isRefusal, output, rightFraction);
  }
}
