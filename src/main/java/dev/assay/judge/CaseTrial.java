package dev.assay.judge;

import static java.util.Objects.requireNonNull;

import dev.assay.cases.Assembly;
import dev.assay.cases.CaseReader;
import dev.assay.cases.FramingException;
import dev.assay.cases.OutputCaseReader;
import dev.assay.compare.Comparisons;
import dev.assay.compare.Ruling;
import dev.assay.model.Content;
import dev.assay.model.Data;
import dev.assay.model.Detail;
import dev.assay.model.Format;
import dev.assay.model.Points;
import dev.assay.model.Result;
import dev.assay.model.Slice;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.problems.Framing;
import dev.assay.sandbox.Facts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each case of a slice its verdict from a program's runs. */
final class CaseTrial {
  private final Trial trial;
  private final Slice slice;
  private final Content.Source contents;
  private final boolean builtIn;
  private boolean overlong;

  /** The numbers of the last case that the program is given, and of the last that has an answer. */
  private record Last(int valid, int gradable) {}

  CaseTrial(Trial trial, Slice slice, Content.Source contents) {
    this.trial = trial;
    this.slice = slice;
    this.contents = contents;
    builtIn = slice.format() instanceof Format.BuiltIn;
  }

  /** Runs the program once for each case. */
  Result eachAlone() throws IOException {
    try (CaseWalk walk = new CaseWalk(slice, contents)) {
      double points = 0;
      boolean scored = false;
      while (walk.next()) {
        if (!walk.isGradable()) {
          walk.recordFault();
          continue;
        }
        Ruling ruling = trial.test(inputAlone(walk), outputAlone(walk.answer()));
        walk.record(ruling);
        Points given = ruling.points();
        scored |= given != null;
        points += given != null ? given.value() : ruling.verdict() == Verdict.AC ? 1 : 0;
      }
      return trial.result(
          walk.tally,
          new Ruling(
              Verdict.AC, Detail.of(""), scored ? new Points(points / slice.cases(), true) : null));
    }
  }

  private Data inputAlone(CaseWalk walk) {
    return Data.of(Assembly.input(slice.format(), List.of(walk.input())));
  }

  private Data outputAlone(byte[] output) {
    return Data.of(Assembly.output(Framing.outputLayout(slice.format()), List.of(output)));
  }

  /** Runs the program once on all the cases, as a contest does. */
  Result allAtOnce(Path temp) throws IOException {
    if (!builtIn) {
      return judge(contents.data(slice.input()), new Last(slice.cases(), slice.answers()));
    }
    try (Spool input = new Spool(temp)) {
      int lastValid = 0;
      int lastGradable = 0;
      try (CaseWalk walk = new CaseWalk(slice, contents)) {
        for (int index = 1; walk.next(); index++) {
          if (walk.isValid()) {
            input.write(walk.input());
            lastValid = index;
          }
          lastGradable = walk.isGradable() ? index : lastGradable;
        }
      }
      Data data = input.data();
      return data.size() == 0 ? eachAlone() : judge(data, new Last(lastValid, lastGradable));
    }
  }

  private Result judge(Data input, Last last) throws IOException {
    try (Facts facts = trial.run(input);
        CaseWalk walk = new CaseWalk(slice, contents)) {
      Ruling ending = trial.ending(facts);
      Ruling whole = ending;
      // Declaring cases must not change a file's verdict, so the output is first judged as one.
      boolean judgedWhole =
          !builtIn && ending.verdict() == Verdict.AC && slice.answers() == slice.cases();
      if (judgedWhole) {
        whole = trial.check(input, contents.data(requireNonNull(slice.answer())), facts.output());
      }
      if (judgedWhole && whole.verdict() != Verdict.WA) {
        while (walk.next()) {
          walk.record(whole);
        }
      } else {
        locateFailures(walk, facts.output(), ending, whole, last);
      }
      return trial.result(walk.tally, whole);
    }
  }

  private void locateFailures(CaseWalk walk, Data output, Ruling ending, Ruling whole, Last last)
      throws IOException {
    boolean crashed = ending.verdict() != Verdict.AC;
    boolean anyFailed = false;
    boolean ahead = false;
    try (OutputCaseReader outputs = Framing.outputs(slice.format(), output)) {
      for (int index = 1; walk.next(); index++) {
        boolean printed = walk.isValid() && (ahead || nextOutput(outputs));
        // An output marked for a later case waits for that case.
        ahead = printed && walk.precedes(outputs);
        printed &= !ahead;
        if (!walk.isGradable()) {
          walk.recordFault();
          continue;
        }
        Ruling ruling;
        if (crashed && !(printed && outputs.isComplete())) {
          ruling =
              Trial.illustrated(
                  ending, Data.of(walk.answer()), printed ? Data.of(outputs.copy()) : Data.EMPTY);
        } else {
          ruling = compare(walk, printed ? outputs : null);
          // Without a line count, only what follows shows that a case's output was not cut short.
          if (crashed
              && ruling.verdict() == Verdict.WA
              && outputs.endOffset() == output.size()
              && !(Framing.outputLayout(slice.format()) instanceof Format.FixedLines)) {
            ruling = ending;
          }
        }
        if (index == last.valid() && !crashed && ruling.verdict() == Verdict.AC && printed) {
          ruling = surplus(outputs);
        }
        // A run that failed as a whole must not look clean in the list of cases.
        if (index == last.gradable() && ruling.verdict() == Verdict.AC && !anyFailed) {
          ruling = whole;
        }
        anyFailed |= ruling.verdict() != Verdict.AC;
        walk.record(ruling);
      }
    }
  }

  /** An output too long for one case ends the matching; what is left counts as missing. */
  private boolean nextOutput(OutputCaseReader outputs) throws IOException {
    try {
      return !overlong && outputs.next();
    } catch (FramingException e) {
      overlong = true;
      return false;
    }
  }

  private Ruling compare(CaseWalk walk, @Nullable CaseReader output) throws IOException {
    if (output == null) {
      String expected = Data.of(walk.answer()).excerpt(Texts.VALUE_LENGTH);
      return expected.isEmpty() && !overlong
          ? Ruling.ACCEPTED
          : Ruling.mismatch(expected, "", Comparisons.difference(expected, null));
    } else if (builtIn) {
      return walk.compareLine(Texts.decode(output.bytes(), output.from(), output.trimmedTo()));
    }
    Data actual = Data.of(output.copy());
    Data expected = Data.of(walk.answer());
    Ruling ruling =
        trial.hasChecker()
            ? trial.check(inputAlone(walk), outputAlone(walk.answer()), outputAlone(output.copy()))
            : trial.check(Data.EMPTY, expected, actual);
    return Trial.illustrated(ruling, expected, actual);
  }

  private Ruling surplus(OutputCaseReader outputs) throws IOException {
    while (nextOutput(outputs)) {
      if (!outputs.isBlank()) {
        String extra = outputs.excerpt(Texts.VALUE_LENGTH);
        return Ruling.mismatch(
            "",
            extra,
            "output line " + outputs.line() + ": " + Comparisons.difference(null, extra));
      }
    }
    return overlong
        ? Ruling.of(Verdict.WA, "the output goes on after the last case")
        : Ruling.ACCEPTED;
  }
}
