package dev.assay.problems.synccode;

import dev.assay.cases.RowSyntax;
import dev.assay.problems.BuiltInProblem;

/** A problem whose case is one prefix code, and whose answer is some of its letters. */
public abstract class CodeProblem implements BuiltInProblem {
  @Override
  public final boolean isOneCaseARun() {
    return true;
  }

  @Override
  public final boolean mayAnswerBeEmpty() {
    return true;
  }

  @Override
  public final RowSyntax syntax() {
    return PrefixCode.SYNTAX;
  }
}
