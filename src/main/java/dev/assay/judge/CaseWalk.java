package dev.assay.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.cases.CaseReader;
import dev.assay.cases.OutputCaseReader;
import dev.assay.compare.Comparisons;
import dev.assay.compare.Ruling;
import dev.assay.model.Bytes;
import dev.assay.model.CaseLog;
import dev.assay.model.Content;
import dev.assay.model.Data;
import dev.assay.model.Detail;
import dev.assay.model.Format;
import dev.assay.model.Slice;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.problems.BuiltInProblem;
import dev.assay.problems.Framing;
import dev.assay.problems.InvalidCase;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Steps through a slice's cases beside their answers, and records a verdict for each. */
final class CaseWalk implements Closeable {
  final Tally tally;
  private final Slice slice;
  private final CaseReader inputs;
  private final OutputCaseReader answers;
  private final BuiltInProblem.@Nullable Solver solver;
  private final boolean mayBeEmpty;
  private final CRC32C checksum = new CRC32C();
  private int index;
  private boolean answerInFile;
  private @Nullable InvalidCase invalid;

  CaseWalk(Slice slice, Content.Source contents) throws IOException {
    this.slice = slice;
    Content answer = slice.answer();
    inputs = Framing.slice(slice, contents.data(slice.input()));
    answers = Framing.outputs(slice.format(), answer == null ? Data.EMPTY : contents.data(answer));
    solver =
        slice.format() instanceof Format.BuiltIn ? Framing.builtIn(slice.format()).solver() : null;
    mayBeEmpty = solver == null || Framing.mayAnswerBeEmpty(slice.format());
    tally = new Tally(slice.firstCase(), true);
  }

  boolean next() throws IOException {
    if (index == slice.cases()) {
      return false;
    } else if (!inputs.next()) {
      throw new EOFException("a test file lost cases during the run");
    }
    index++;
    answerInFile = answers.next();
    invalid = null;
    if (solver != null) {
      try {
        solver.read(inputs.bytes(), inputs.from(), inputs.to());
      } catch (InvalidCase e) {
        invalid = e;
      }
    }
    return true;
  }

  boolean isValid() {
    return invalid == null;
  }

  boolean isGradable() {
    return invalid == null && index <= slice.answers() && (mayBeEmpty || !answers.isBlank());
  }

  /** Records why a case that is not gradable is not. */
  void recordFault() {
    if (invalid != null) {
      record(Verdict.INVALID, Detail.of(invalid.describe(inputs.line())));
    } else {
      record(Verdict.NO_ANSWER, Detail.of("no expected output"));
    }
  }

  /** Whether an output's marker has a higher number than this case's answer. */
  boolean precedes(OutputCaseReader output) {
    return answerInFile
        && answers.markedNumber() >= 0
        && output.markedNumber() > answers.markedNumber();
  }

  BuiltInProblem.Solver solver() {
    return requireNonNull(solver);
  }

  /** The case as a program gets it: a built-in one in its strict form. */
  byte[] input() {
    if (solver == null) {
      return inputs.copy();
    }
    Bytes text = new Bytes();
    solver.print(text);
    return text.toArray();
  }

  /** The case's answer: a built-in one with single spaces. */
  byte[] answer() {
    if (solver != null) {
      return (answerLine() + "\n").getBytes(UTF_8);
    }
    return answerInFile ? answers.copy() : new byte[0];
  }

  private String answerLine() {
    String line = answerInFile ? Texts.decode(answers.copy()).strip() : "";
    return line.contains("  ") ? line.replaceAll(" {2,}", " ") : line;
  }

  /** Whether the answer is these very bytes, which spares most cases a closer look. */
  boolean answerIs(byte[] bytes, int from, int to) {
    return answerInFile
        && Arrays.equals(answers.bytes(), answers.from(), answers.trimmedTo(), bytes, from, to);
  }

  /** Holds one line of output against a built-in problem's answer. */
  Ruling compareLine(String actual) {
    String expected = answerLine();
    if (expected.equals(actual)) {
      return Ruling.ACCEPTED;
    }
    String a = Texts.cut(expected, Texts.VALUE_LENGTH);
    String b = Texts.cut(actual, Texts.VALUE_LENGTH);
    return Ruling.mismatch(a, b, Comparisons.difference(a, b));
  }

  void record(Ruling ruling) {
    record(ruling.verdict(), ruling.detail());
  }

  void record(Verdict verdict, Detail detail) {
    long fingerprint =
        CaseLog.fingerprint(inputs.hash(checksum), answerInFile ? answers.hash(checksum) : 0);
    if (verdict == Verdict.AC) {
      tally.pass(inputs.line(), fingerprint);
    } else if (tally.wantsInput() && verdict != Verdict.CE && verdict != Verdict.SKIPPED) {
      tally.fail(
          inputs.line(),
          fingerprint,
          verdict,
          detail.withInput(
              inputs.excerpt(Detail.INPUT_LENGTH), verdict == Verdict.WA ? explain(detail) : ""));
    } else {
      tally.fail(inputs.line(), fingerprint, verdict, detail);
    }
  }

  /** Explains whichever side differs from the solver's own answer. */
  private String explain(Detail detail) {
    if (solver == null) {
      return "";
    }
    Bytes right = new Bytes();
    solver.answer(right);
    return solver.explain(
        right.toString().equals(detail.actual()) ? detail.expected() : detail.actual());
  }

  @Override
  public void close() throws IOException {
    try (inputs) {
      answers.close();
    }
  }
}
