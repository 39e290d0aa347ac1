package dev.assay.testdata.validate;

import static java.util.Objects.requireNonNull;

import dev.assay.io.Data;
import dev.assay.io.Fingerprint;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import dev.assay.judge.CheckerProbe;
import dev.assay.judge.PreparedTest;
import dev.assay.model.Verdict;
import dev.assay.model.problem.Problem;
import dev.assay.model.problem.TestFile;
import dev.assay.model.task.CheckerResult;
import dev.assay.model.task.Content;
import dev.assay.model.task.Slice;
import dev.assay.testdata.ProblemTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Checks that a problem's checker rejects what is plainly wrong, and judges its examples as filed.
 */
public record CheckerValidator(ProblemTools tools, Findings findings) {
  public void run() throws IOException {
    Problem problem = tools.problem();
    CheckerProbe probe = new CheckerProbe(tools.grader());
    if (!tools.grader().checkerFault().isEmpty()) {
      findings.fail(problem.name(), tools.grader().checkerFault());
      return;
    } else if (problem.checker() != null && !probe.isPossible()) {
      findings.warn(
          "checkers",
          problem.name()
              + " is interactive or multi-pass, so its checker was not given wrong outputs");
      return;
    }
    if (probe.acceptsGarbage()) {
      findings.fail(problem.name(), CheckerProbe.ACCEPTS_GARBAGE);
    }
    if (probe.acceptsNothingPrinted() && hasAnswerWithText(problem)) {
      findings.fail(problem.name(), "the checker accepts an empty output");
    }
    if (probe.isPossible()) {
      requireVerdict();
      tryAnswers();
    }
    for (Problem.OutputExample example : problem.outputExamples()) {
      tryExample(example);
    }
  }

  /** The verdict on an output, which is worked out only once in a workspace. */
  Verdict verdict(PreparedTest test, Content output) throws IOException {
    Slice whole = requireNonNull(test.split().whole());
    String key =
        Fingerprint.of(
            tools.grader().checkers().stream().map(tools.machine().judge()::key).toList(),
            test.setup(),
            whole.input(),
            whole.answer(),
            output);
    return tools.rememberedVerdict(
        "checked-" + key, () -> tools.grader().check(test, tools.data(output)).verdict());
  }

  /**
   * Some problems' answers hold only what their checker needs. Where most are right outputs, all
   * must be.
   */
  private void tryAnswers() throws IOException {
    List<TestFile> tests = tools.problem().tests();
    List<String> rejected =
        tools
            .machine()
            .pool()
            .map(
                tests,
                file -> {
                  PreparedTest test = tools.grader().prepare(file);
                  Content answer =
                      Optional.ofNullable(test.split().whole()).map(Slice::answer).orElse(null);
                  return answer == null || verdict(test, answer) == Verdict.AC ? "" : file.shown();
                })
            .filter(name -> !name.isEmpty())
            .toList();
    if (2 * rejected.size() < tests.size()) {
      rejected.forEach(
          name ->
              findings.fail(
                  tools.problem().name(), name, "the checker rejects its answer as an output"));
    } else if (!rejected.isEmpty()) {
      findings.warn(
          "checkers",
          "%s: the checker rejects %s of %s as outputs, so they cannot be shown as such"
              .formatted(
                  tools.problem().name(), rejected.size(), Texts.count(tests.size(), "answer")));
    }
  }

  private static boolean hasAnswerWithText(Problem problem) throws IOException {
    for (TestFile test : problem.tests()) {
      Path answer = test.answer();
      if (answer != null && Files.isReadable(answer) && !Data.of(answer).excerpt(10).isBlank()) {
        return true;
      }
    }
    return false;
  }

  /** A checker that cannot run rejects garbage too, which must not pass for a sound one. */
  private void requireVerdict() throws IOException {
    TestFile test =
        tools.problem().tests().stream()
            .filter(one -> one.answer() != null && Files.isReadable(one.answer()))
            .findFirst()
            .orElse(null);
    if (test == null) {
      return;
    }
    CheckerResult empty = tools.grader().check(tools.grader().prepare(test), Data.EMPTY);
    if (empty.verdict() == Verdict.JE) {
      findings.fail(
          test.shown(), "an empty output gives a judge error: " + empty.detail().message());
    }
  }

  private void tryExample(Problem.OutputExample example) throws IOException {
    TestFile test = example.test();
    String name =
        test.isMade() ? Folders.stem(test.name()) + ".out" : Folders.shown(example.output());
    if (!Files.isRegularFile(example.output())) {
      findings.fail(name, "it is missing");
      return;
    }
    CheckerResult result =
        tools.grader().check(tools.grader().prepare(test), Data.of(example.output()));
    if (result.verdict() != (example.valid() ? Verdict.AC : Verdict.WA)) {
      String got =
          "it is filed as "
              + (example.valid() ? "valid" : "invalid")
              + ", but gets "
              + result.verdict();
      findings.fail(name, Texts.join(got, result.detail().message()));
    }
  }
}
