package dev.assay.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.format.CaseFormat;
import dev.assay.format.MalformedFileException;
import dev.assay.format.OutputCaseReader;
import dev.assay.io.Data;
import dev.assay.io.Texts;
import dev.assay.judge.check.ComparisonChecker;
import dev.assay.model.CheckerResult;
import dev.assay.model.Verdict;
import java.io.Closeable;
import java.io.IOException;

/** Steps through a program's output, giving each case the part that answers it. */
final class PrintedCases implements Closeable {
  private final OutputCaseReader reader;
  private final long size;
  private boolean present;
  private boolean markedForLater;
  private boolean overlong;

  PrintedCases(Data output, CaseFormat format) throws IOException {
    reader = new OutputCaseReader(output, format);
    size = output.size();
  }

  /** Finds the output for the current case. One that is marked for a later case waits for it. */
  void moveTo(CasePairs cases) throws IOException {
    boolean found = cases.isValid() && (markedForLater || next());
    markedForLater = found && cases.precedes(reader);
    present = found && !markedForLater;
  }

  private boolean next() throws IOException {
    try {
      return !overlong && reader.next();
    } catch (MalformedFileException e) {
      overlong = true;
      return false;
    }
  }

  boolean isPresent() {
    return present;
  }

  boolean isComplete() {
    return present && reader.isComplete();
  }

  /** Whether some output was too long for one case, so that the rest counts as missing. */
  boolean isOverlong() {
    return overlong;
  }

  /** Whether a crash may have cut this output short although it looks complete. */
  boolean mayBeCutShort() {
    return reader.isOpenEnded() && reader.endOffset() == size;
  }

  byte[] text() {
    return present ? reader.copy() : new byte[0];
  }

  String line() {
    return new String(reader.bytes(), reader.from(), reader.trimmedTo() - reader.from(), UTF_8);
  }

  /** Rejects anything but blank lines after the last case. */
  CheckerResult surplus() throws IOException {
    while (next()) {
      if (!reader.isBlank()) {
        String extra = reader.excerpt(Texts.VALUE_LENGTH);
        return CheckerResult.mismatch(
            "",
            extra,
            "output line " + reader.line() + ": " + ComparisonChecker.difference(null, extra));
      }
    }
    return overlong
        ? CheckerResult.of(Verdict.WA, "the output goes on after the last case")
        : CheckerResult.ACCEPTED;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
