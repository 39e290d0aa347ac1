package dev.assay.cli;

import dev.assay.batch.Grading;
import dev.assay.batch.Progress;
import dev.assay.intake.Catalog;
import dev.assay.model.CsvStyle;
import dev.assay.model.Expectation;
import dev.assay.model.Folders;
import dev.assay.model.GradedSubmission;
import dev.assay.model.Notice;
import dev.assay.model.Problem;
import dev.assay.model.ProblemLimits;
import dev.assay.model.RunSettings;
import dev.assay.model.RunView;
import dev.assay.model.Submission;
import dev.assay.model.TestFile;
import dev.assay.model.TestResult;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.model.Workspace;
import dev.assay.testdata.Findings;
import dev.assay.testdata.Validation;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Check test data strictly, and find duplicates, unpaired files and wrong jury programs that"
            + " no test catches.")
final class ValidateCommand extends TestDataCommand {
  @Parameters(
      paramLabel = "PROBLEM",
      description = "A name under input/, or a path (default: all under input/).")
  List<String> problems = List.of();

  @Override
  List<String> problems() {
    return problems;
  }

  @Override
  int execute(Session session) throws IOException {
    Findings findings = new Findings(session.terminal()::print);
    for (Notice notice : session.catalog().notices()) {
      if (notice.level() == Notice.Level.FAILURE) {
        findings.fail(notice.problem(), notice.message());
      } else if (notice.level() == Notice.Level.WARNING) {
        findings.warn(notice.problem(), notice.message());
      }
    }
    int files =
        session.catalog().problems().stream().mapToInt(problem -> problem.tests().size()).sum();
    require(files > 0, "there are no test files to validate");
    for (Problem problem : session.catalog().problems()) {
      Validation validation = new Validation(session.workshop(problem), findings);
      Iterator<Optional<String>> objections =
          session.each(problem.tests(), validation::objection).iterator();
      for (TestFile test : problem.tests()) {
        objections
            .next()
            .ifPresent(objection -> findings.fail(Folders.shown(test.input()), objection));
        validation.inspect(test);
      }
      validation.inspectInvalidInputs();
    }
    boolean judged = tryWrongPrograms(session, findings);
    findings.finish();
    session
        .terminal()
        .print(
            "Checked "
                + Texts.count(files, "file")
                + ": "
                + Texts.count(findings.failures(), "fault")
                + ", "
                + Texts.count(findings.warnings(), "warning"));
    return !judged
        ? ExitStatus.GRADER_FAULT
        : findings.failures() > 0 ? ExitStatus.CHECK_FAILED : ExitStatus.OK;
  }

  /** Grades the jury's programs in a run that is not kept, and says whether all could be judged. */
  private boolean tryWrongPrograms(Session session, Findings findings) throws IOException {
    List<Problem> withWrong =
        session.catalog().problems().stream()
            .filter(
                problem ->
                    !problem.tests().isEmpty()
                        && problem.submissions().stream().anyMatch(ValidateCommand::isFiledAsWrong))
            .map(
                problem ->
                    problem.withSubmissions(
                        problem.submissions().stream()
                            .filter(
                                one ->
                                    isFiledAsWrong(one)
                                        || (one.author().role() == Submission.Role.JURY
                                            && problem.limits().time()
                                                instanceof ProblemLimits.Derived))
                            .toList()))
            .toList();
    if (withWrong.isEmpty()) {
      return true;
    }
    Workspace own = workspace();
    Workspace scratch =
        new Workspace(
            own.root(),
            own.input(),
            own.expected(),
            session.temp().resolve("reports"),
            session.temp().resolve("state"));
    Set<List<String>> wrong =
        withWrong.stream()
            .flatMap(
                problem ->
                    problem.submissions().stream()
                        .filter(ValidateCommand::isFiledAsWrong)
                        .map(one -> List.of(problem.name(), one.name())))
            .collect(Collectors.toSet());
    boolean judged = true;
    try (Grading grading = open(scratch.state(), session.terminal(), Progress.SILENT)) {
      RunSettings settings =
          new RunSettings(
              scratch,
              List.of(),
              null,
              machine.jobs(),
              false,
              true,
              true,
              machine.sandboxed(),
              OptionalInt.empty(),
              CsvStyle.PLAIN,
              null);
      RunView run = grading.run(settings, new Catalog(withWrong, List.of())).run();
      for (GradedSubmission one :
          run.submissions().stream()
              .filter(graded -> wrong.contains(List.of(graded.problem(), graded.name())))
              .toList()) {
        List<TestResult> results = run.results(one.number());
        if (one.grade().verdict() == Verdict.JE || results.isEmpty()) {
          judged &= results.isEmpty();
          findings.warn(
              "not judged",
              one.problem()
                  + ": "
                  + one.name()
                  + " could not be judged: "
                  + Texts.firstLine(one.grade().message()));
        } else if (results.stream().noneMatch(result -> result.verdict().isRejection())) {
          findings.fail(
              one.problem() + ": " + one.name(),
              "it is filed as wrong, but no test catches it; try 'assay stress'");
        }
      }
    }
    return judged;
  }

  private static boolean isFiledAsWrong(Submission submission) {
    return submission.expectations().stream()
        .anyMatch(
            demand ->
                (!demand.required().isEmpty() && !demand.required().contains(Verdict.AC))
                    || (demand.total() instanceof Expectation.Overall overall
                        && !overall.verdicts().contains(Verdict.AC)));
  }
}
