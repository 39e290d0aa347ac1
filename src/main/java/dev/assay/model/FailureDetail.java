package dev.assay.model;

import dev.assay.io.Texts;

/**
 * Why a case failed.
 *
 * @param input the start of the case's input; kept for the first failures of a task only
 * @param explanation what a built-in problem can say about the mistake; kept likewise
 */
public record FailureDetail(
    String expected, String actual, String message, String input, String explanation) {
  /** How much of a case's input is kept. */
  public static final int INPUT_LENGTH = 2000;

  public static FailureDetail of(String message) {
    return new FailureDetail("", "", message, "", "");
  }

  public FailureDetail withInput(String caseInput, String why) {
    return new FailureDetail(expected, actual, message, caseInput, why);
  }

  public FailureDetail withRemark(String remark) {
    return new FailureDetail(expected, actual, Texts.join(message, remark), input, explanation);
  }
}
