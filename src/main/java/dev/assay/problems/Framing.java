package dev.assay.problems;

import dev.assay.cases.CaseReader;
import dev.assay.cases.Cleaning;
import dev.assay.cases.DeclaredCaseReader;
import dev.assay.cases.OutputCaseReader;
import dev.assay.cases.RowCaseReader;
import dev.assay.model.Data;
import dev.assay.model.Format;
import dev.assay.model.Slice;
import java.io.IOException;

/** Opens the right readers for a format that has cases. */
public final class Framing {
  private static final Format.Output ONE_LINE = new Format.FixedLines(1);

  private Framing() {}

  public static CaseReader file(Format format, Data input) throws IOException {
    if (format instanceof Format.Declared declared) {
      return DeclaredCaseReader.ofFile(input, declared.input());
    }
    return new RowCaseReader(input, 1, builtIn(format).syntax());
  }

  public static CaseReader slice(Slice slice, Data input) throws IOException {
    if (slice.wholeFile()) {
      return file(slice.format(), input);
    } else if (slice.format() instanceof Format.Declared declared) {
      return DeclaredCaseReader.ofCases(input, slice.firstLine(), slice.cases(), declared.input());
    }
    return new RowCaseReader(input, slice.firstLine(), builtIn(slice.format()).syntax());
  }

  public static OutputCaseReader outputs(Format format, Data output) throws IOException {
    return new OutputCaseReader(output, outputLayout(format));
  }

  public static Format.Output outputLayout(Format format) {
    return format instanceof Format.Declared declared ? declared.output() : ONE_LINE;
  }

  public static BuiltInProblem builtIn(Format format) {
    return BuiltIns.named(((Format.BuiltIn) format).name());
  }

  /** Whether programs for this format read a single case. */
  public static boolean isOneCaseARun(Format format) {
    return format instanceof Format.BuiltIn && builtIn(format).isOneCaseARun();
  }

  public static Cleaning cleaning(Format format) {
    return format instanceof Format.BuiltIn ? Cleaning.TYPOGRAPHY : Cleaning.LINE_ENDS;
  }

  public static boolean mayAnswerBeEmpty(Format format) {
    return format instanceof Format.BuiltIn && builtIn(format).mayAnswerBeEmpty();
  }
}
