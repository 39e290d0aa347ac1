package dev.assay.problems;

import dev.assay.cases.RowSyntax;
import dev.assay.model.Bytes;

/**
 * A problem that Assay can solve itself. A case is a count and that many rows; an answer is one
 * line.
 */
public interface BuiltInProblem {
  String name();

  /** Whether contestants' programs read a single case, and so must get one a run. */
  boolean isOneCaseARun();

  /** Whether an empty line can be an answer. */
  boolean mayAnswerBeEmpty();

  RowSyntax syntax();

  CaseMaker maker();

  /** A solver for one thread. */
  Solver solver();

  /** Holds one case at a time, so that solving allocates nothing. */
  interface Solver {
    /** Takes in a case of cleaned text. */
    void read(byte[] bytes, int from, int to) throws InvalidCase;

    /** Appends the answer, without a line feed. */
    void answer(Bytes out);

    /** Appends the case in the problem's strict form. */
    void print(Bytes out);

    /** Says what is wrong with an answer in the problem's own terms, if it can. */
    default String explain(String wrongAnswer) {
      return "";
    }
  }
}
