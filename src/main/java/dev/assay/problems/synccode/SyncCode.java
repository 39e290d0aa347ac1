package dev.assay.problems.synccode;

import dev.assay.model.Bytes;
import dev.assay.problems.CaseMaker;
import dev.assay.problems.InvalidCase;

/** Lists the words of a prefix code that have at least three bits. */
public final class SyncCode extends CodeProblem {
  private static final int SYNCHRONIZING_BITS = 3;

  @Override
  public String name() {
    return "sync-code";
  }

  @Override
  public CaseMaker maker() {
    return new CodeMaker(false);
  }

  @Override
  public Solver solver() {
    return new Solver() {
      private final PrefixCode code = new PrefixCode();

      @Override
      public void read(byte[] bytes, int from, int to) throws InvalidCase {
        code.read(bytes, from, to);
      }

      @Override
      public void answer(Bytes out) {
        code.printLetters(word -> code.length(word) >= SYNCHRONIZING_BITS, out);
      }

      @Override
      public void print(Bytes out) {
        code.print(out);
      }
    };
  }
}
