package dev.assay.judge.split;

import dev.assay.format.CaseFormat;
import dev.assay.model.Slice;
import dev.assay.model.TestFile;
import java.io.IOException;

/** Says how one test's files divide, where the problem's format leaves that open. */
public interface FormatFinder {
  /** Leaves every file whole. */
  FormatFinder NONE = (test, whole) -> whole.format();

  /** The format of a test that is given as a single case; the slice's own if it stays one. */
  CaseFormat find(TestFile test, Slice whole) throws IOException;
}
