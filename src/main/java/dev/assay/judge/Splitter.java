package dev.assay.judge;

import static java.util.Objects.requireNonNull;

import dev.assay.cases.CaseReader;
import dev.assay.cases.Cleaning;
import dev.assay.cases.DeclaredCaseReader;
import dev.assay.cases.FramingException;
import dev.assay.model.Bytes;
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
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cleans a test's files, finds its cases, and lines them up with their answers. */
public final class Splitter {
  private static final int BULK_BYTES = 1 << 20;

  /** Slices of single cases grow by one every so many cases, which bounds their number. */
  private static final int ALONE_GROWTH = 1000;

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
    Pass pass = new Pass(problem.format(), input, answer, needs);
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
        Pass shorter = new Pass(problem.format(), input, answer, needs);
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
      original = LocalContents.Snapshot.of(file);
      original.open().close();
      if (problem.verbatim() || !cleaning.isNeeded(file)) {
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
    return LocalContents.Snapshot.of(copy);
  }

  /** Consecutive cases by their places in the two files. */
  private static final class Cut {
    long firstCase;
    long firstLine;
    int cases;
    int answers;
    long inputFrom;
    long inputTo;
    long answerFrom;
    long answerTo;
  }

  /** One walk through a file and its answers. */
  private final class Pass {
    private final LocalContents.Snapshot input;
    private final LocalContents.@Nullable Snapshot answer;
    private final SplitTest.Needs needs;
    private final List<Cut> bulk = new ArrayList<>();
    private final List<Cut> alone = new ArrayList<>();
    private Format format;
    private int cases;
    private int answers;
    private long answerLines;

    private long lastLine;
    private String fault = "";

    Pass(
        Format format,
        LocalContents.Snapshot input,
        LocalContents.@Nullable Snapshot answer,
        SplitTest.Needs needs) {
      this.format = format;
      this.input = input;
      this.answer = answer;
      this.needs = needs;
    }

    void run(int most) throws IOException {
      try (CaseReader in = Framing.file(format, input);
          CaseReader out = Framing.outputs(format, answer == null ? Data.EMPTY : answer)) {
        boolean answersOpen = answer != null;
        while (cases < most && in.next()) {
          boolean answered = out.next();
          // An empty last answer that lost its line feed leaves no trace in the file.
          boolean implied = !answered && answersOpen && hasEmptyAnswer(in);
          answersOpen = answered && out.bytes()[out.to() - 1] == '\n';
          note(in, answered ? out : null, answered || implied);
        }
        if (in instanceof DeclaredCaseReader reader) {
          format = new Format.Declared(reader.layoutFound(), Framing.outputLayout(format));
        }
        countSurplus(out);
      }
    }

    private boolean hasEmptyAnswer(CaseReader in) {
      if (!Framing.mayAnswerBeEmpty(format)) {
        return false;
      }
      BuiltInProblem.Solver solver = Framing.builtIn(format).solver();
      Bytes text = new Bytes();
      try {
        solver.read(in.bytes(), in.from(), in.to());
      } catch (InvalidCase e) {
        return false;
      }
      solver.answer(text);
      return text.size() == 0;
    }

    private void note(CaseReader in, @Nullable CaseReader out, boolean answered) {
      cases++;
      answers += answered ? 1 : 0;
      lastLine = in.line();

      if (needs.bulk()) {
        Cut last = bulk.isEmpty() ? null : bulk.get(bulk.size() - 1);
        extend(
            bulk,
            last != null && last.inputTo - last.inputFrom < BULK_BYTES ? last : null,
            in,
            out,
            answered);
      }
      if (needs.alone()) {
        Cut last = alone.isEmpty() ? null : alone.get(alone.size() - 1);
        extend(
            alone,
            last != null && last.cases <= cases / ALONE_GROWTH ? last : null,
            in,
            out,
            answered);
      }
    }

    private void extend(
        List<Cut> cuts,
        @Nullable Cut open,
        CaseReader in,
        @Nullable CaseReader out,
        boolean answered) {
      Cut cut = open;
      if (cut == null) {
        cut = new Cut();
        cuts.add(cut);
        cut.firstCase = cases;
        cut.firstLine = in.line();
        cut.inputFrom = in.startOffset();
        cut.answerFrom = out == null ? 0 : out.startOffset();
        cut.answerTo = cut.answerFrom;
      }
      cut.cases++;
      cut.answers += answered ? 1 : 0;
      cut.inputTo = in.endOffset();
      cut.answerTo = out == null ? cut.answerTo : out.endOffset();
    }

    private void countSurplus(CaseReader out) throws IOException {
      long surplus = 0;
      long lines = 0;
      long firstLine = 0;
      while (out.next()) {
        firstLine = ++lines == 1 ? out.line() : firstLine;
        surplus = out.isBlank() ? surplus : lines;
      }
      answerLines = answers + (Framing.mayAnswerBeEmpty(format) ? lines : surplus);
      if (answer == null) {
        fault = "no answer file";
      } else if (surplus > 0) {
        fault =
            "the answer file has "
                + Texts.count(surplus, "surplus answer")
                + ", from its line "
                + firstLine;
      } else if (answers < cases) {
        fault = "the answer file ends after " + answers + " of " + Texts.count(cases, "case");
      }
    }

    SplitTest result(boolean cleaned) throws IOException {
      Slice whole =
          !needs.whole()
              ? null
              : new Slice(
                  format,
                  contents.add(input),
                  answer == null ? null : contents.add(answer),
                  true,
                  1,
                  1,
                  cases,
                  answers);
      return new SplitTest(whole, slices(bulk), slices(alone), fault, 0, cleaned);
    }

    private List<Slice> slices(List<Cut> cuts) throws IOException {
      List<Slice> slices = new ArrayList<>();
      for (Cut cut : cuts) {
        slices.add(
            new Slice(
                format,
                contents.add(input.range(cut.inputFrom, cut.inputTo - cut.inputFrom)),
                answer == null
                    ? null
                    : contents.add(answer.range(cut.answerFrom, cut.answerTo - cut.answerFrom)),
                false,
                cut.firstCase,
                cut.firstLine,
                cut.cases,
                cut.answers));
      }
      return slices;
    }
  }
}
