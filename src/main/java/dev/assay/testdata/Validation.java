package dev.assay.testdata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.cases.CaseReader;
import dev.assay.cases.Cleaning;
import dev.assay.judge.SplitTest;
import dev.assay.model.Bytes;
import dev.assay.model.Data;
import dev.assay.model.Fingerprint;
import dev.assay.model.Folders;
import dev.assay.model.Format;
import dev.assay.model.Problem;
import dev.assay.model.ProgramSource;
import dev.assay.model.Slice;
import dev.assay.model.TestFile;
import dev.assay.model.Texts;
import dev.assay.problems.BuiltInProblem;
import dev.assay.problems.Framing;
import dev.assay.problems.InvalidCase;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Holds a problem's test files strictly to its format. */
public final class Validation {
  private final Workshop workshop;
  private final Problem problem;
  private final Findings findings;
  private final Duplicates duplicates = new Duplicates();

  public Validation(Workshop workshop, Findings findings) {
    this.workshop = workshop;
    this.findings = findings;
    problem = workshop.problem();
    for (ProgramSource validator : problem.authoring().validators()) {
      if (!workshop.validators().contains(validator)) {
        findings.warn(
            "validators",
            Folders.shown(validator.path())
                + " is not run: Checktestdata and VIVA are not supported");
      }
    }
    if (workshop.validators().isEmpty() && !workshop.isBuiltIn()) {
      findings.warn(
          "validators",
          problem.name() + " has no validator, so the content of its inputs is not checked");
    }
  }

  /**
   * Runs the problem's validators on a test, and says what they object to. Any thread may call
   * this.
   */
  public Optional<String> objection(TestFile test) throws IOException {
    Slice whole = workshop.validators().isEmpty() ? null : workshop.whole(test).whole();
    return whole == null
        ? Optional.empty()
        : objection(workshop.data(whole.input()), test.settings());
  }

  private Optional<String> objection(Data input, TestFile.Settings settings) throws IOException {
    try {
      workshop.validate(input, settings);
      return Optional.empty();
    } catch (Workshop.BadData e) {
      return Optional.of(Texts.cause(e));
    }
  }

  /** Checks a test's pairing, grammar and novelty. Tests come in order, from one thread. */
  public void inspect(TestFile test) throws IOException {
    String name = Folders.shown(test.input());
    SplitTest split = workshop.whole(test);
    Slice whole = split.whole();
    if (!split.fault().isEmpty()) {
      findings.fail(name, split.fault());
    }
    if (whole == null) {
      return;
    } else if (workshop.isBuiltIn() && Cleaning.TYPOGRAPHY.isNeeded(Data.of(test.input()))) {
      findings.fail(
          name, "not in strict form: it must be plain ASCII with LF line ends and no tabs");
    } else if (split.cleaned()) {
      findings.warn(
          "encodings", name + " or its answer has a byte-order mark, UTF-16 or CR line ends");
    }
    duplicates.beginFile(name);
    if (problem.format() instanceof Format.Whole) {
      byte[] identity =
          Fingerprint.of(
                  whole.input(), test.settings().args(), String.valueOf(test.settings().files()))
              .getBytes(UTF_8);
      // Interactive problems often keep what differs in the answer.
      if (whole.input().size() > 0) {
        duplicates
            .add(identity, 0, identity.length)
            .ifPresent(
                earlier ->
                    findings.warn(
                        "duplicates",
                        name + " is a duplicate of " + earlier.replaceFirst("case 1 of ", "")));
      }
    } else {
      inspectCases(name, workshop.data(whole.input()));
    }
  }

  private void inspectCases(String name, Data input) throws IOException {
    BuiltInProblem.Solver solver =
        workshop.isBuiltIn() ? Framing.builtIn(problem.format()).solver() : null;
    Bytes strict = new Bytes();
    try (CaseReader reader = Framing.file(problem.format(), input)) {
      for (long number = 1; reader.next(); number++) {
        strict.clear();
        if (solver == null) {
          strict.write(reader.bytes(), reader.from(), reader.trimmedTo() - reader.from());
        } else if (!readStrictly(name, number, reader, solver, strict)) {
          duplicates.skip();
          continue;
        }
        Optional<String> earlier = duplicates.add(strict.array(), 0, strict.size());
        if (earlier.isPresent()) {
          findings.warn(
              "duplicates",
              name
                  + ":"
                  + reader.line()
                  + ": case "
                  + number
                  + " is a duplicate of "
                  + earlier.get());
        }
      }
    }
  }

  private boolean readStrictly(
      String name, long number, CaseReader reader, BuiltInProblem.Solver solver, Bytes strict) {
    try {
      solver.read(reader.bytes(), reader.from(), reader.to());
    } catch (InvalidCase e) {
      findings.fail(
          name,
          name + ":" + reader.line(),
          "case " + number + " is invalid: " + e.describe(reader.line()));
      return false;
    }
    solver.print(strict);
    int at =
        Arrays.mismatch(
            strict.array(), 0, strict.size(), reader.bytes(), reader.from(), reader.to());
    if (number == 1 && reader.line() > 1) {
      findings.fail(name, name + ":1", "not in strict form: the line is blank");
    } else if (at >= 0) {
      int linesIn = (int) IntStream.range(0, at).filter(i -> strict.array()[i] == '\n').count();
      findings.fail(
          name,
          name + ":" + (reader.line() + linesIn),
          "not in strict form: "
              + strict
                  .toString()
                  .lines()
                  .skip(linesIn)
                  .findFirst()
                  .map(line -> "expected exactly '" + Texts.cut(line, 60) + "' and a line feed")
                  .orElse("the line is blank"));
    }
    return true;
  }

  /** A package's invalid inputs test its validators. */
  public void inspectInvalidInputs() throws IOException {
    if (workshop.validators().size() == problem.authoring().validators().size()) {
      for (TestFile test : problem.authoring().invalidInputs()) {
        if (objection(Data.of(test.input()), test.settings()).isEmpty()) {
          findings.fail(
              Folders.shown(test.input()),
              "it is meant to be invalid, but no validator rejects it");
        }
      }
    }
  }
}
