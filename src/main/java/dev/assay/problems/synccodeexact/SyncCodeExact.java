package dev.assay.problems.synccodeexact;

import dev.assay.model.Bytes;
import dev.assay.problems.CaseMaker;
import dev.assay.problems.InvalidCase;
import dev.assay.problems.synccode.CodeMaker;
import dev.assay.problems.synccode.CodeProblem;
import dev.assay.problems.synccode.PrefixCode;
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
  public CaseMaker maker() {
    return new CodeMaker(true);
  }

  @Override
  public Solver solver() {
    return new Solver() {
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
