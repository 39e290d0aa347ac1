package dev.assay.judge;

import static java.util.Objects.requireNonNull;

import dev.assay.format.CaseFormat;
import dev.assay.format.CaseWriter;
import dev.assay.io.Data;
import dev.assay.io.Spool;
import dev.assay.io.Texts;
import dev.assay.judge.check.Checker;
import dev.assay.judge.check.ComparisonChecker;
import dev.assay.judge.run.ProgramRunner;
import dev.assay.model.CheckerResult;
import dev.assay.model.Content;
import dev.assay.model.FailureDetail;
import dev.assay.model.Points;
import dev.assay.model.Slice;
import dev.assay.model.TaskResult;
import dev.assay.model.Verdict;
import dev.assay.sandbox.ExecutionResult;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** Gives each case of a slice its verdict from a program's runs. */
final class CaseGrader {
  private final ProgramRunner program;
  private final Checker checker;
  private final Slice slice;
  private final Content.Source contents;
  private final CaseFormat format;
  private final CaseWriter writer;

  /** The numbers, within the slice, of the last case that is run and of the last that is graded. */
  private int lastValid;

  private int lastGradable;

  CaseGrader(ProgramRunner program, Checker checker, Slice slice, Content.Source contents) {
    this.program = program;
    this.checker = checker;
    this.slice = slice;
    this.contents = contents;
    format = slice.format();
    writer = new CaseWriter(format);
  }

  /** Runs the program once for each case. */
  TaskResult eachAlone() throws IOException {
    try (CasePairs cases = new CasePairs(slice, contents, format.parser())) {
      double sum = 0;
      boolean scored = false;
      while (cases.next()) {
        if (!cases.isGradable()) {
          cases.recordFault();
          continue;
        }
        Data input = writer.input(List.of(cases.input()));
        CheckerResult result = checker.test(program, input, writer.output(cases.answer()));
        cases.record(program.explained(result));
        Points points = result.points();
        // A score that is no share counts for nothing in a file judged whole either.
        if (points != null && points.multiplier()) {
          scored = true;
          sum += points.value();
        } else if (result.isAccepted()) {
          sum++;
        }
      }
      Points mean = scored ? new Points(sum / slice.cases(), true) : null;
      return cases.results.build(
          new CheckerResult(Verdict.AC, FailureDetail.of(""), mean), program);
    }
  }

  /** Runs the program once on all the cases, as a contest does. */
  TaskResult allAtOnce(Path temp) throws IOException {
    if (!format.hasStrictForm()) {
      lastValid = slice.cases();
      lastGradable = slice.answers();
      return runAndGrade(contents.data(slice.input()));
    }
    try (Spool input = Spool.of(temp, this::writeValidCases)) {
      return lastValid == 0 ? eachAlone() : runAndGrade(input.data());
    }
  }

  private void writeValidCases(OutputStream out) throws IOException {
    try (CasePairs cases = new CasePairs(slice, contents, format.parser())) {
      while (cases.next()) {
        if (cases.isValid()) {
          out.write(cases.input());
          lastValid = cases.index();
        }
        if (cases.isGradable()) {
          lastGradable = cases.index();
        }
      }
    }
  }

  private TaskResult runAndGrade(Data input) throws IOException {
    try (ExecutionResult execution = program.run(input);
        CasePairs cases = new CasePairs(slice, contents, format.parser());
        PrintedCases printed = new PrintedCases(execution.output(), slice)) {
      CheckerResult exit = program.exitVerdict(execution);
      // Declaring cases must not change a file's verdict, so the output is first judged as one.
      boolean judgedWhole =
          !format.hasStrictForm() && exit.isAccepted() && slice.answers() == slice.cases();
      CheckerResult whole = exit;
      if (judgedWhole) {
        Data answer = contents.data(requireNonNull(slice.answer()));
        whole = checker.check(input, answer, execution.output());
      }
      if (judgedWhole && whole.verdict() != Verdict.WA) {
        cases.recordAll(program.explained(whole));
      } else {
        locateFailures(cases, printed, exit, whole);
      }
      return cases.results.build(program.explained(whole), program);
    }
  }

  private void locateFailures(
      CasePairs cases, PrintedCases printed, CheckerResult exit, CheckerResult whole)
      throws IOException {
    boolean anyFailed = false;
    while (cases.next()) {
      printed.moveTo(cases);
      if (!cases.isGradable()) {
        cases.recordFault();
        continue;
      }
      CheckerResult result =
          exit.isAccepted() ? afterCleanExit(cases, printed) : afterCrash(cases, printed, exit);
      // A run that failed as a whole must not look clean in the list of cases.
      if (cases.index() == lastGradable && result.isAccepted() && !anyFailed) {
        result = whole;
      }
      anyFailed |= !result.isAccepted();
      cases.record(program.explained(result));
    }
  }

  private CheckerResult afterCleanExit(CasePairs cases, PrintedCases printed) throws IOException {
    if (!printed.isPresent()) {
      String expected = Data.of(cases.answer()).excerpt(Texts.VALUE_LENGTH);
      return expected.isEmpty()
          ? CheckerResult.ACCEPTED
          : CheckerResult.mismatch(expected, "", ComparisonChecker.difference(expected, null));
    }
    CheckerResult result = compare(cases, printed);
    return result.isAccepted() && cases.index() == lastValid ? printed.surplus() : result;
  }

  /** A case that was answered in full keeps its own verdict, and the others get the run's. */
  private CheckerResult afterCrash(CasePairs cases, PrintedCases printed, CheckerResult exit)
      throws IOException {
    if (!printed.isComplete()) {
      return exit.withExcerpts(Data.of(cases.answer()), Data.of(printed.text()));
    }
    CheckerResult result = compare(cases, printed);
    return result.verdict() == Verdict.WA && printed.mayBeCutShort() ? exit : result;
  }

  private CheckerResult compare(CasePairs cases, PrintedCases printed) throws IOException {
    if (printed.isOverlong()) {
      return CheckerResult.of(Verdict.WA, "the output is far longer than the answer")
          .withExcerpts(Data.of(cases.answer()), Data.of(printed.text()));
    } else if (format.hasStrictForm()) {
      return cases.compareLine(printed.line());
    }
    byte[] answer = cases.answer();
    byte[] output = printed.text();
    CheckerResult result =
        checker.needsWholeFiles()
            ? checker.check(
                writer.input(List.of(cases.input())), writer.output(answer), writer.output(output))
            : checker.check(Data.EMPTY, Data.of(answer), Data.of(output));
    return result.withExcerpts(Data.of(answer), Data.of(output));
  }
}
