package dev.assay.cases;

import dev.assay.model.Data;
import dev.assay.model.Format;
import dev.assay.model.Texts;
import java.io.IOException;
import java.util.List;

/** Frames an input by a problem's {@code cases:} setting. */
public final class DeclaredCaseReader extends CaseReader {
  private final Format.Input layout;
  private final boolean wholeFile;
  private long announced = -1;
  private long read;
  private long filledLineAhead;
  private boolean blankAfterCount;

  private DeclaredCaseReader(Data data, long firstLine, Format.Input layout, boolean wholeFile)
      throws IOException {
    super(data, firstLine);
    this.layout = layout;
    this.wholeFile = wholeFile;
  }

  public static DeclaredCaseReader ofFile(Data data, Format.Input layout) throws IOException {
    return new DeclaredCaseReader(data, 1, layout, true);
  }

  /** Reads a known number of cases that were cut from a file, without its count or sentinel. */
  public static DeclaredCaseReader ofCases(
      Data data, long firstLine, int cases, Format.Input layout) throws IOException {
    DeclaredCaseReader reader = new DeclaredCaseReader(data, firstLine, layout, false);
    reader.announced = cases;
    return reader;
  }

  /** The layout with what only the file can tell. */
  public Format.Input layoutFound() {
    return new Format.Input(layout.counted(), blankAfterCount, layout.extent(), layout.sentinel());
  }

  @Override
  public boolean next() throws IOException {
    if (wholeFile && layout.counted() && announced < 0) {
      if (!lines.nextFilled()) {
        throw new FramingException(
            1, "the file is empty, but should start with the number of cases");
      }
      announced = number(lines.fields(), "the number of cases");
    }
    if (read == announced) {
      expectEnd();
      return false;
    }
    long before = lines.number();
    if (!firstLine()) {
      expectNoMore();
      return false;
    }
    if (wholeFile
        && layout.sentinel() != null
        && announced < 0
        && lines.fields().equals(layout.sentinel())) {
      expectNothingAfter("the closing line '" + layout.sentinel() + "'");
      return false;
    }
    line = lines.number();
    blankAfterCount |= read == 0 && layout.counted() && line > before + 1;
    takeRest();
    read++;
    return true;
  }

  /**
   * Where cases have a fixed number of lines, a blank line is data unless only blank ones follow.
   */
  private boolean firstLine() throws IOException {
    if (!(layout.extent() instanceof Format.FixedLines)) {
      return lines.nextFilled();
    }
    lines.hold();
    if (!lines.next()) {
      return false;
    }
    if (announced >= 0 || !lines.isBlank() || lines.number() < filledLineAhead) {
      return true;
    }
    long offset = lines.offset(lines.start());
    long number = lines.number();
    while (lines.next()) {
      if (!lines.isBlank()) {
        filledLineAhead = lines.number();
        lines.reread(offset, number);
        return true;
      }
    }
    return false;
  }

  private void takeRest() throws IOException {
    Format.Extent extent = layout.extent();
    if (extent instanceof Format.FixedLines fixed) {
      take(fixed.lines() - 1L);
    } else if (extent instanceof Format.Sized sized) {
      List<String> fields = List.of(lines.fields().split(" ", -1));
      long size = sized.extraLines();
      for (int field : sized.fields()) {
        if (field > fields.size()) {
          throw new FramingException(
              line,
              "expected a size in field "
                  + field
                  + ", but the line has "
                  + Texts.count(fields.size(), "field"));
        }
        size += number(fields.get(field - 1), "the size of case " + (read + 1));
      }
      take(size);
    } else if (extent instanceof Format.ClosedBy closed) {
      while (!lines.fields().equals(closed.line())) {
        if (!lines.next()) {
          throw new FramingException(
              line, "the case that starts here is never closed by '" + closed.line() + "'");
        }
      }
    } else {
      takeParagraph();
    }
  }

  private void take(long more) throws IOException {
    for (long i = 0; i < more; i++) {
      if (!lines.next()) {
        throw new FramingException(
            line,
            "the case that starts here needs "
                + Texts.count(more + 1, "line")
                + ", but the file ends after "
                + (i + 1));
      }
    }
  }

  private long number(String text, String meaning) throws FramingException {
    if (!text.matches("\\d{1,10}")) {
      throw new FramingException(
          lines.number(), "expected " + meaning + ", found '" + Texts.cut(text, 40) + "'");
    }
    return Long.parseLong(text);
  }

  private void expectNoMore() throws FramingException {
    if (announced >= 0) {
      throw new FramingException(
          lines.number(),
          "the file ends after "
              + Texts.count(read, "case")
              + " of the "
              + announced
              + " announced");
    } else if (layout.sentinel() != null) {
      throw missingSentinel();
    }
  }

  private void expectEnd() throws IOException {
    if (wholeFile) {
      if (layout.sentinel() != null
          && !(lines.nextFilled() && lines.fields().equals(layout.sentinel()))) {
        throw missingSentinel();
      }
      expectNothingAfter("the " + Texts.count(announced, "case") + " announced");
    }
  }

  private FramingException missingSentinel() {
    return new FramingException(
        Math.max(1, lines.number()), "the closing line '" + layout.sentinel() + "' is missing");
  }

  private void expectNothingAfter(String what) throws IOException {
    if (lines.nextFilled()) {
      throw new FramingException(lines.number(), "the file goes on after " + what);
    }
  }
}
