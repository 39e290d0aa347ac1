package dev.assay.authoring;

import static java.util.Comparator.comparingLong;

import dev.assay.format.CaseFormat;
import dev.assay.format.CaseReader;
import dev.assay.format.MalformedFileException;
import dev.assay.format.grammar.Grammar;
import dev.assay.format.grammar.Rejection;
import dev.assay.io.AssayException;
import dev.assay.io.Data;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import dev.assay.model.Problem;
import dev.assay.model.ProgramSource;
import dev.assay.model.Slice;
import dev.assay.model.TestFile;
import dev.assay.sandbox.ExecutionResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides whether an input is valid for a problem. */
public record InputValidator(ProblemTools tools) {
  /** The validators that can be run; the package format also knows the language VIVA. */
  public List<ProgramSource> programs() {
    return tools.problem().authoring().validators().stream()
        .filter(source -> !Folders.name(source.path()).endsWith(".viva") && !isLeftover(source))
        .toList();
  }

  /**
   * A file in no known language beside a real validator, such as one that was renamed to turn it
   * off.
   */
  private boolean isLeftover(ProgramSource source) {
    Problem.Authoring authoring = tools.problem().authoring();
    return !isProgram(source)
        && (!authoring.grammars().isEmpty()
            || authoring.validators().stream().anyMatch(this::isProgram));
  }

  private boolean isProgram(ProgramSource source) {
    try {
      tools.load(source);
      return true;
    } catch (IOException | AssayException e) {
      return false;
    }
  }

  /** Whether the problem says what is valid, by a grammar or a validator. */
  public boolean isDeclared() {
    return !tools.grammars().declared().isEmpty() || !programs().isEmpty();
  }

  /** Says so if even the smallest test is refused. A grammar without end stops the command here. */
  Optional<String> objectionToSmallestTest() throws IOException {
    Optional<TestFile> test =
        tools.problem().tests().stream().min(comparingLong(one -> one.input().toFile().length()));
    Slice whole = test.isEmpty() || !isDeclared() ? null : tools.whole(test.get()).whole();
    if (whole == null) {
      return Optional.empty();
    }
    return objection(tools.data(whole.input()), test.orElseThrow().settings())
        .map(
            reason ->
                "The problem's own test "
                    + test.orElseThrow().name()
                    + " is refused, so its grammar or validator may be wrong: "
                    + Texts.firstLine(reason));
  }

  /** Why an input is not valid, if it is not. */
  Optional<String> objection(Data input, TestFile.Settings settings) throws IOException {
    try {
      validate(input, settings);
      return Optional.empty();
    } catch (BadData e) {
      return Optional.of(Texts.cause(e));
    }
  }

  /** Throws {@link BadData} if the input does not divide into cases, or a validator rejects it. */
  public void validate(Data input, TestFile.Settings settings) throws IOException {
    CaseFormat format = tools.problem().format();
    // A format's own solver refuses invalid cases as it answers them.
    if (format.dividesFiles() && format.solver().isEmpty()) {
      countCases(format.readFile(input));
    }
    for (Grammar grammar : tools.grammars().declared()) {
      Rejection rejection = grammar.check(input).orElse(null);
      if (rejection != null && rejection.isEndless()) {
        throw AssayException.usage(
            grammar.name() + " was stopped at the input's " + rejection.getMessage());
      } else if (rejection != null) {
        throw new BadData(rejection.getMessage());
      }
    }
    for (ProgramSource validator : programs()) {
      String name = Folders.name(validator.path());
      List<String> args = new ArrayList<>(settings.validatorArgs().of(name));
      args.addAll(settings.args());
      try (ExecutionResult execution = tools.run(validator, args, input, settings.files())) {
        if (tools.problem().authoring().validStatuses().stream().noneMatch(execution::exitedWith)) {
          String rejection = "rejected by " + name + ", which " + execution.ending();
          String printed = execution.output().excerpt(Texts.VALUE_LENGTH);
          throw new BadData(Texts.join(rejection, execution.errorExcerpt(), printed));
        }
      }
    }
  }

  static long countCases(CaseReader reader) throws IOException {
    long cases = 0;
    try (reader) {
      while (reader.next()) {
        cases++;
      }
    } catch (MalformedFileException e) {
      throw new BadData(e.getMessage());
    }
    return cases;
  }
}
