package dev.assay.authoring;

import dev.assay.io.Data;
import dev.assay.model.CheckerResult;
import dev.assay.model.TestFile;

/**
 * An input that a program fails on.
 *
 * @param crash how the program ended, if it crashed
 * @param output the start of what it printed
 * @param rightFraction how many of the answer's words it printed before the first wrong one
 */
public record Failure(
    Data input,
    TestFile.Settings settings,
    Data answer,
    CheckerResult result,
    String crash,
    String output,
    double rightFraction) {

  boolean isLike(Failure other) {
    return result.verdict() == other.result.verdict() && crash.equals(other.crash);
  }

  Failure under(TestFile.Settings others) {
    return new Failure(input, others, answer, result, crash, output, rightFraction);
  }
}
