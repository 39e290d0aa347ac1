package dev.assay.job;

import dev.assay.authoring.Findings;
import dev.assay.intake.Catalog;
import dev.assay.io.Progress;
import dev.assay.io.StopSignal;
import dev.assay.io.Texts;
import dev.assay.model.Expectation;
import dev.assay.model.GradedSubmission;
import dev.assay.model.Problem;
import dev.assay.model.RunSettings;
import dev.assay.model.RunView;
import dev.assay.model.Submission;
import dev.assay.model.TestResult;
import dev.assay.model.Verdict;
import dev.assay.model.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds jury programs that are filed as wrong but pass every test. Its run is not kept. */
public record WrongProgramCheck(
    Workspace workspace, int jobs, boolean sandboxed, Findings findings) {
  /** Says whether all such programs could be judged. */
  public boolean run(List<Problem> problems, Path temp, StopSignal stopSignal) throws IOException {
    List<Problem> concerned = new ArrayList<>();
    Set<List<String>> wrong = new HashSet<>();
    for (Problem problem : problems) {
      List<Submission> filed =
          problem.submissions().stream().filter(WrongProgramCheck::isFiledAsWrong).toList();
      if (!filed.isEmpty() && !problem.tests().isEmpty()) {
        filed.forEach(one -> wrong.add(List.of(problem.name(), one.name())));
        List<Submission> jury =
            problem.submissions().stream()
                .filter(one -> one.author().role() == Submission.Role.JURY)
                .toList();
        concerned.add(
            problem
                .withoutFindingCases()
                .withSubmissions(problem.limits().derivesTime() ? jury : filed));
      }
    }
    if (concerned.isEmpty()) {
      return true;
    }
    Workspace scratch =
        new Workspace(
            workspace.root(),
            workspace.input(),
            workspace.expected(),
            temp.resolve("reports"),
            temp.resolve("state"));
    boolean judged = true;
    try (GradingSession session =
        new GradingSession(scratch.state(), Progress.SILENT, stopSignal)) {
      RunView run =
          session
              .run(
                  RunSettings.failingFast(scratch, jobs, sandboxed),
                  new Catalog(concerned, List.of()))
              .run();
      for (GradedSubmission one : run.submissions()) {
        if (wrong.contains(List.of(one.problem(), one.name()))) {
          judged &= report(one, run.results(one.number()));
        }
      }
    }
    return judged;
  }

  private static boolean isFiledAsWrong(Submission submission) {
    return submission.expectations().stream().anyMatch(Expectation::demandsFailure);
  }

  private boolean report(GradedSubmission program, List<TestResult> results) {
    String name = program.problem() + ": " + program.name();
    if (program.grade().verdict() == Verdict.JE || results.isEmpty()) {
      findings.warn(
          "not judged",
          name + " could not be judged: " + Texts.firstLine(program.grade().message()));
      return results.isEmpty();
    } else if (results.stream().noneMatch(result -> result.verdict().isRejection())) {
      findings.fail(name, "it is filed as wrong, but no test catches it; try 'assay stress'");
    }
    return true;
  }
}
