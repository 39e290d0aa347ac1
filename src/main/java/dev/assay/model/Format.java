package dev.assay.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a problem's files divide into cases. */
public sealed interface Format extends Serializable {
  /** A file is one case. */
  record Whole() implements Format {}

  /** The grammar of a built-in problem; an answer is one line. */
  record BuiltIn(String name) implements Format {}

  /** The {@code cases:} setting of a user's problem. */
  record Declared(Input input, Output output) implements Format {}

  /**
   * The layout of an input file.
   *
   * @param counted the first line is the number of cases
   * @param blankAfterCount a blank line follows that number; found in the file, not declared
   * @param sentinel the line that closes the file
   */
  record Input(boolean counted, boolean blankAfterCount, Extent extent, @Nullable String sentinel)
      implements Serializable {}

  /** The layout of an output: some lines a case, a paragraph a case, or a marker before each. */
  sealed interface Output extends Serializable {}

  /** Where one input case ends. */
  sealed interface Extent extends Serializable {}

  /** A fixed number of lines. */
  record FixedLines(int lines) implements Extent, Output {}

  /** Lines up to a blank one. */
  record Paragraph() implements Extent, Output {}

  /**
   * A line whose given fields (from 1) add up to the number of lines that follow, and some more.
   */
  record Sized(List<Integer> fields, int extraLines) implements Extent {}

  /** Lines up to and including a closing one. */
  record ClosedBy(String line) implements Extent {}

  /** Text that starts each case's output, with its number between the two parts. */
  record Marker(String before, String after) implements Output {}
}
