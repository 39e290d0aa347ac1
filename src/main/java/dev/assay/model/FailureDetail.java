package dev.assay.model;

import dev.assay.io.Texts;

/**
 * Why a case failed.
 *
 * @param input the start of the case's input; kept for the first failures of a task only
 * @param explanation what a built-in problem can say about the mistake; kept likewise
 * @param teamMessage what a contestant is told in place of a message that is for judges, or empty
 * @param secretInput the input may not be shown to a contestant even if the test is open
 */
public record FailureDetail(
    String expected,
    String actual,
    String message,
    String input,
    String explanation,
    String teamMessage,
    boolean secretInput) {
  /** How much of a case's input is kept. */
  public static final int INPUT_LENGTH = 2000;

  public static FailureDetail of(String message) {
    return new FailureDetail("", "", message, "", "", "", false);
  }

  public FailureDetail withValues(String wanted, String got) {
    return new FailureDetail(wanted, got, message, input, explanation, teamMessage, secretInput);
  }

  public FailureDetail withInput(String text, String why) {
    return new FailureDetail(expected, actual, message, text, why, teamMessage, secretInput);
  }

  /** Adds something that both judges and the contestant are told. */
  public FailureDetail withRemark(String remark) {
    String forTeam = teamMessage.isEmpty() ? "" : Texts.join(teamMessage, remark);
    return new FailureDetail(
        expected, actual, Texts.join(message, remark), input, explanation, forTeam, secretInput);
  }

  public FailureDetail withTeamMessage(String text) {
    return new FailureDetail(expected, actual, message, input, explanation, text, secretInput);
  }

  public FailureDetail withSecretInput() {
    return new FailureDetail(expected, actual, message, input, explanation, teamMessage, true);
  }

  /** What of this the contestant may see. A judge error's message can quote the checker's code. */
  public FailureDetail forContestant(Verdict verdict, boolean withSecrets) {
    if (verdict == Verdict.JE) {
      return of("the grader failed");
    }
    FailureDetail told = of(teamMessage.isEmpty() ? message : teamMessage);
    return secretInput && !withSecrets
        ? told
        : told.withValues(expected, actual).withInput(input, explanation);
  }
}
