package dev.assay.format.builtin.synccodeexact;

import dev.assay.format.CaseGenerator;
import dev.assay.format.CaseSolver;
import dev.assay.format.InvalidCase;
import dev.assay.format.builtin.synccode.CodeGenerator;
import dev.assay.format.builtin.synccode.CodeProblem;
import dev.assay.format.builtin.synccode.PrefixCode;
import dev.assay.io.Bytes;
import java.util.stream.IntStream;

/**
 * Lists the words of a complete prefix code after which a decoder that lost its place has found it
 * again.
 */
public final class SyncCodeExact extends CodeProblem {
  @Override
  public String name() {
    return "sync-code-exact";
  }

  @Override
  public CaseGenerator generator() {
    return new CodeGenerator(true);
  }

  @Override
  public CaseSolver solver() {
    return new CaseSolver() {
      private final PrefixCode code = new PrefixCode();
      private final Decoder decoder = new Decoder();

      @Override
      public void read(byte[] bytes, int from, int to) throws InvalidCase {
        code.read(bytes, from, to);
        decoder.build(IntStream.range(0, code.size()).mapToObj(code::bits).toList());
      }

      @Override
      public void answer(Bytes out) {
        code.printLetters(decoder.synchronizing()::get, out);
      }

      @Override
      public void print(Bytes out) {
        code.print(out);
      }
    };
  }
}
