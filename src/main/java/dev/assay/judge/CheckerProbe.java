package dev.assay.judge;

import dev.assay.io.Data;
import dev.assay.io.Texts;
import dev.assay.judge.split.LocalContents;
import dev.assay.judge.split.SlicedInput;
import dev.assay.model.CheckerResult;
import dev.assay.model.CheckerSpec;
import dev.assay.model.Content;
import dev.assay.model.Slice;
import dev.assay.model.TestFile;
import dev.assay.model.Verdict;
import java.io.IOException;
import java.util.List;

/** Gives a problem's checker outputs whose verdict is known, to see whether it can be trusted. */
public record CheckerProbe(PreparedProblem prepared, LocalGrader grader) {
  public static final String ACCEPTS_GARBAGE =
      "the checker accepts garbage as an output; is it written for another protocol?";

  private static final Data GARBAGE = Data.of("no such -73 answer ?! 1e999 ~~ 0x\n");
  private static final int TRIED_TESTS = 3;

  /** Whether outputs are judged by a program that this machine can be given them for. */
  public boolean isPossible() {
    CheckerSpec spec = prepared.problem().checker();
    return spec != null && !spec.drivesProgram() && prepared.checkerFault().isEmpty();
  }

  public boolean acceptsGarbage() throws IOException {
    return acceptsOnEveryTest(GARBAGE);
  }

  public boolean acceptsNothingPrinted() throws IOException {
    return acceptsOnEveryTest(Data.EMPTY);
  }

  /** Some test may rightly take any output, or an empty one, so a few are tried. */
  private boolean acceptsOnEveryTest(Data output) throws IOException {
    List<TestFile> tests =
        isPossible()
            ? prepared.problem().tests().stream().filter(test -> test.answer() != null).toList()
            : List.of();
    int step = Math.max(1, tests.size() / TRIED_TESTS);
    for (int i = tests.size() - 1; i >= 0; i -= step) {
      if (!check(tests.get(i), output).isAccepted()) {
        return false;
      }
    }
    return !tests.isEmpty();
  }

  /** The verdict on an output for a test; JE if there can be none. */
  public CheckerResult check(TestFile test, Data output) throws IOException {
    PreparedProblem.Test ready = prepared.prepare(test, SlicedInput.Needs.WHOLE);
    Slice whole = ready.split().whole();
    Content answer = whole == null ? null : whole.answer();
    if (whole == null || answer == null) {
      return CheckerResult.of(Verdict.JE, ready.split().fault());
    }
    Content.Source contents = grader.contents();
    try {
      return grader
          .judge()
          .checker(ready.setup(), null)
          .check(contents.data(whole.input()), contents.data(answer), output);
    } catch (Judge.Unbuildable | LocalContents.ChangedFile e) {
      return CheckerResult.of(Verdict.JE, Texts.cause(e));
    }
  }
}
