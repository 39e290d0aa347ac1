package dev.assay.judge;

import dev.assay.cases.CaseReader;
import dev.assay.cases.DeclaredCaseReader;
import dev.assay.model.Bytes;
import dev.assay.model.Data;
import dev.assay.model.Format;
import dev.assay.model.Slice;
import dev.assay.model.Texts;
import dev.assay.problems.BuiltInProblem;
import dev.assay.problems.Framing;
import dev.assay.problems.InvalidCase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One walk through a file and its answers. */
final class Division {
  private static final int BULK_BYTES = 1 << 20;

  /** Slices of single cases grow by one every so many cases, which bounds their number. */
  private static final int ALONE_GROWTH = 1000;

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

  private final LocalContents contents;
  private final LocalContents.Snapshot input;
  private final LocalContents.@Nullable Snapshot answer;
  private final SplitTest.Needs needs;
  private final List<Cut> bulk = new ArrayList<>();
  private final List<Cut> alone = new ArrayList<>();
  private Format format;
  int cases;
  private int answers;
  long answerLines;
  long lastLine;
  String fault = "";

  Division(
      LocalContents contents,
      Format format,
      LocalContents.Snapshot input,
      LocalContents.@Nullable Snapshot answer,
      SplitTest.Needs needs) {
    this.contents = contents;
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
              contents.add(input, cut.inputFrom, cut.inputTo),
              answer == null ? null : contents.add(answer, cut.answerFrom, cut.answerTo),
              false,
              cut.firstCase,
              cut.firstLine,
              cut.cases,
              cut.answers));
    }
    return slices;
  }
}
