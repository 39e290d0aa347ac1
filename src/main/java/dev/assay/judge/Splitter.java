package dev.assay.judge;

import static java.util.Objects.requireNonNull;

import dev.assay.cases.CaseReader;
import dev.assay.cases.Cleaning;
import dev.assay.cases.FramingException;
import dev.assay.model.Data;
import dev.assay.model.Folders;
import dev.assay.model.Format;
import dev.assay.model.Problem;
import dev.assay.model.Slice;
import dev.assay.model.TestFile;
import dev.assay.model.Texts;
import dev.assay.problems.BuiltInProblem;
import dev.assay.problems.Framing;
import dev.assay.problems.InvalidCase;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Cleans a test's files, finds its cases, and lines them up with their answers. */
public final class Splitter {
  private final LocalContents contents;

  public Splitter(LocalContents contents) {
    this.contents = contents;
  }

  /** A file that cannot be read costs only itself, unlike a full disk. */
  private static final class Unreadable extends Exception {
    Unreadable(String message, IOException cause) {
      super(message, cause);
    }
  }

  public SplitTest split(Problem problem, TestFile test, SplitTest.Needs needs) throws IOException {
    Path answerFile = test.answer();
    LocalContents.Snapshot input;
    LocalContents.Snapshot answer;
    try {
      input = cleaned(problem, test.input(), "input");
      answer = answerFile == null ? null : cleaned(problem, answerFile, "answer");
    } catch (Unreadable e) {
      return SplitTest.unusable(requireNonNull(e.getMessage()), 1);
    }
    boolean cleaned =
        !input.file().equals(test.input()) || (answer != null && !answer.file().equals(answerFile));
    if (problem.format() instanceof Format.Whole) {
      Slice whole =
          new Slice(
              problem.format(),
              contents.add(input),
              answer == null ? null : contents.add(answer),
              true,
              1,
              1,
              1,
              answer == null ? 0 : 1);
      return new SplitTest(
          whole, List.of(), List.of(), answer == null ? "no answer file" : "", 0, cleaned);
    }
    Division pass = new Division(contents, problem.format(), input, answer, needs);
    try {
      pass.run(Integer.MAX_VALUE);
      int doubt =
          answer == null || pass.answerLines == pass.cases
              ? 0
              : firstMalformed(problem.format(), input);
      if (problem.format() instanceof Format.Declared
          && pass.answerLines > pass.cases
          && pass.cases > 0) {
        return SplitTest.unusable(pass.fault, 1);
      } else if (doubt > 0 && doubt < pass.cases) {
        // The answers may be out of step from here on, and no verdict is better than a wrong one.
        Division shorter = new Division(contents, problem.format(), input, answer, needs);
        shorter.run(doubt);
        shorter.fault =
            "line "
                + shorter.lastLine
                + ": it cannot be told where this malformed case or its answer ends (the file seems"
                + " to hold "
                + Texts.count(pass.cases, "case")
                + ", for "
                + Texts.count(pass.answerLines, "answer")
                + "), so the rest of the file is not graded";
        pass = shorter;
      }
    } catch (FramingException e) {
      return SplitTest.unusable(e.getMessage(), e.line());
    }
    return pass.cases == 0 ? SplitTest.unusable("the file holds no case", 1) : pass.result(cleaned);
  }

  /** The number of a built-in problem's first invalid case, or 0. */
  private static int firstMalformed(Format format, Data input) throws IOException {
    if (format instanceof Format.BuiltIn) {
      BuiltInProblem.Solver solver = Framing.builtIn(format).solver();
      try (CaseReader reader = Framing.file(format, input)) {
        for (int number = 1; reader.next(); number++) {
          try {
            solver.read(reader.bytes(), reader.from(), reader.to());
          } catch (InvalidCase e) {
            return number;
          }
        }
      }
    }
    return 0;
  }

  private LocalContents.Snapshot cleaned(Problem problem, Path file, String role)
      throws Unreadable, IOException {
    Cleaning cleaning = Framing.cleaning(problem.format());
    LocalContents.Snapshot original;
    try {
      original = contents.snapshot(file);
      original.open().close();
      if (problem.verbatim() || !cleaning.isNeeded(original)) {
        return original;
      }
    } catch (IOException e) {
      throw new Unreadable(
          "cannot read the " + role + " file " + Folders.name(file) + ": " + Texts.cause(e), e);
    }
    Path copy = contents.newFile();
    try (InputStream in = original.open();
        OutputStream out = Files.newOutputStream(copy)) {
      cleaning.copy(in, out);
    }
    return contents.snapshot(copy);
  }
}
