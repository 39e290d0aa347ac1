package dev.assay.testdata.validate;

import static java.util.Objects.requireNonNull;

import dev.assay.io.Deadline;
import dev.assay.io.Fingerprint;
import dev.assay.io.Texts;
import dev.assay.judge.LoadedSubmission;
import dev.assay.judge.PreparedTest;
import dev.assay.judge.ProblemGrader;
import dev.assay.judge.run.RunOptions;
import dev.assay.model.Verdict;
import dev.assay.model.problem.Expectation;
import dev.assay.model.problem.Submission;
import dev.assay.model.problem.TestFile;
import dev.assay.model.task.ResultSummary;
import dev.assay.model.task.Task;
import dev.assay.testdata.OrderedSearch;
import dev.assay.testdata.ProblemTools;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds jury programs that are filed as wrong but pass every test. */
public record WrongProgramValidator(ProblemTools tools, Findings findings) {
  /** Returns false if the grader failed on one of them. */
  public boolean run() throws IOException {
    List<Submission> wrong =
        tools.problem().submissions().stream()
            .filter(one -> one.expectations().stream().anyMatch(Expectation::demandsFailure))
            .toList();
    wrong.forEach(tools::buildAhead);
    boolean judged = true;
    List<String> tests = wrong.isEmpty() ? List.of() : testKeys();
    tools
        .machine()
        .progress()
        .begin(tools.problem().name() + ": trying the wrong programs", wrong.size());
    for (Submission submission :
        tools.problem().tests().isEmpty() ? List.<Submission>of() : wrong) {

      judged &= check(tools.grader().load(submission), tests);
      tools.machine().progress().advance(1);
    }
    tools.machine().progress().end();
    return judged;
  }

  private boolean check(LoadedSubmission program, List<String> tests) throws IOException {
    String name = tools.problem().name() + ": " + program.submission().name();
    ResultSummary built = tools.grader().build(program);
    Verdict verdict =
        built.verdict() != Verdict.AC
            ? built.verdict()
            : tools.rememberedVerdict("caught-" + key(program, tests), () -> firstFailure(program));
    if (verdict == Verdict.AC) {
      findings.fail(name, "it is filed as wrong, but no test catches it; try 'assay stress'");
    } else if (verdict == Verdict.CE
        && program.submission().expectations().stream()
            .noneMatch(one -> one.foresees(Verdict.CE))) {
      findings.fail(name, "it does not compile, so no test catches it");
    } else if (!verdict.isRejection()) {
      findings.warn(
          "not judged",
          name
              + " could not be judged: "
              + (built.verdict() == Verdict.AC
                  ? "the checker failed; 'assay try' shows how"
                  : Texts.firstLine(built.message())));
    }
    return verdict != Verdict.JE;
  }

  private List<String> testKeys() throws IOException {
    List<String> parts = new ArrayList<>();
    for (TestFile file : tools.problem().tests()) {
      PreparedTest test = tools.grader().prepare(file);
      parts.add(Fingerprint.of(test.describe(0, ""), test.setup()));
    }
    return parts;
  }

  /** The hash of all that decides whether some test catches a program. */
  private String key(LoadedSubmission program, List<String> tests) throws IOException {
    List<String> parts = new ArrayList<>(tests);
    // A derived time limit depends on the programs that it comes from.
    for (Submission one : tools.problem().submissions()) {
      if (one.equals(program.submission())
          || (tools.problem().limits().derivesTime()
              && one.expectations().stream().anyMatch(Expectation::setsTimeLimit))) {
        Task.Build build = tools.grader().load(one).build();
        parts.add(build == null ? "" : tools.machine().judge().key(build));
      }
    }
    return Fingerprint.of(
        program.submission().name(),
        parts,
        tools.problem().limits().time(),
        tools.grader().otherLimits());
  }

  /** AC if no test catches it. A slow program is likeliest to fail on the largest. */
  private Verdict firstFailure(LoadedSubmission filed) {
    ProblemGrader grader = tools.grader();
    List<TestFile> tests = new ArrayList<>(tools.problem().tests());
    if (filed.submission().expectations().stream().anyMatch(one -> one.foresees(Verdict.TLE))) {
      tests.sort(Comparator.comparingLong(test -> -test.input().toFile().length()));
    }
    // Without its demands, it is stopped at the limit.
    LoadedSubmission program = filed.mutant(requireNonNull(filed.build()));
    Optional<OrderedSearch.Found<Verdict>> found =
        new OrderedSearch(
                tools.machine().pool(), new Deadline(Double.POSITIVE_INFINITY, tools.stopSignal()))
            .first(
                0,
                tests.size(),
                index ->
                    Optional.of(
                            grader
                                .grade(
                                    program,
                                    grader.prepare(tests.get(index.intValue())),
                                    RunOptions.USUAL.withVerdictOnly(true))
                                .verdict())
                        .filter(verdict -> verdict.isRejection() || verdict == Verdict.JE));
    return found.map(OrderedSearch.Found::value).orElse(Verdict.AC);
  }
}
