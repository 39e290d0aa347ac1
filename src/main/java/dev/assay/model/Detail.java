package dev.assay.model;

/**
 * Why a case failed.
 *
 * @param input the start of the case's input; kept for the first failures of a task only
 * @param explanation what a built-in problem can say about the mistake; kept likewise
 */
public record Detail(
    String expected, String actual, String message, String input, String explanation) {
  /** How much of a case's input is kept. */
  public static final int INPUT_LENGTH = 2000;

  public static Detail of(String message) {
    return new Detail("", "", message, "", "");
  }

  public Detail withInput(String caseInput, String why) {
    return new Detail(expected, actual, message, caseInput, why);
  }
}
