package dev.assay.format.builtin.synccode;

import dev.assay.format.builtin.BuiltInProblem;
import dev.assay.format.builtin.RowSyntax;

/** A problem whose case is one prefix code, and whose answer is some of its letters. */
public abstract class CodeProblem implements BuiltInProblem {
  @Override
  public final boolean needsRunPerCase() {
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
