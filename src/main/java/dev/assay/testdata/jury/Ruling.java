package dev.assay.testdata.jury;

import java.util.List;

/**
 * Whether a new input and its answer can be trusted.
 *
 * @param test the input with the answer that most programs give
 * @param dissenters the jury's programs that do not give that answer
 */
public record Ruling(TestInput test, Doubt doubt, List<CandidateProgram> dissenters) {
  /** What keeps an input from being confirmed. */
  public enum Doubt {
    NONE(""),
    UNSTEADY("the reference does not pass with its own output as the answer"),
    UNDEFINED("the reference has undefined behaviour on it"),
    UNUSUAL("it breaks a rule that all tests keep to"),
    SPLIT("the programs that pass all tests disagree on it"),
    TIE(
        "accepted programs disagree on it, and it has two equal values that are in strict order in"
            + " every test; check whether the validator should allow that"),
    REFUSED(
        "an accepted program stops on it of its own accord, so the validators may allow what the"
            + " statement forbids"),
    DISPUTED("an accepted program fails on it too"),
    UNSETTLED("the validators may allow what the statement forbids, which comes first"),
    UNCONFIRMED("no validator or second right program confirms it");

    public final String text;

    Doubt(String text) {
      this.text = text;
    }

    /** Whether a program that fails on such an input is worth a person's look. */
    public boolean isLead() {
      return this != NONE && this != UNSTEADY && this != UNDEFINED && this != UNUSUAL;
    }
  }

  /** What makes leads into results. */
  public static final String NEXT_STEP =
      "To settle it, say what is valid with 'grammar:' or 'validator:' in assay.yaml; 'assay infer'"
          + " writes a grammar to start from.";

  public boolean isConfirmed() {
    return doubt == Doubt.NONE;
  }
}
