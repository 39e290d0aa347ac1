package dev.assay.format.builtin.synccode;

import dev.assay.format.CaseGenerator;
import dev.assay.format.CaseSolver;
import dev.assay.format.InvalidCase;
import dev.assay.io.Bytes;

/** Lists the words of a prefix code that have at least three bits. */
public final class SyncCode extends CodeProblem {
  private static final int SYNCHRONIZING_BITS = 3;

  @Override
  public String name() {
    return "sync-code";
  }

  @Override
  public CaseGenerator generator() {
    return new CodeGenerator(false);
  }

  @Override
  public CaseSolver solver() {
    return new CaseSolver() {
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
