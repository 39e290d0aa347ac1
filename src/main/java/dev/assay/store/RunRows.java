package dev.assay.store;

import dev.assay.model.Grade;
import dev.assay.model.GradedProblem;
import dev.assay.model.GradedSubmission;
import dev.assay.model.GradedTest;
import dev.assay.model.Submission;

/** Makes the rows of a run's main tables, which {@link RunRowMappers} reads. */
final class RunRows {
  private RunRows() {}

  static Row problem(int run, int number, GradedProblem problem) {
    return new Row()
        .with("id", RowIds.of(run, number))
        .with("name", problem.name())
        .with("time_limit_ms", problem.timeLimitMillis())
        .with("time_origin", problem.timeOrigin())
        .with("memory_mib", problem.memoryMib())
        .with("limits", problem.limits())
        .with("minimize", problem.minimize());
  }

  static Row test(int run, GradedTest test) {
    return new Row()
        .with("id", RowIds.of(run, test.number()))
        .with("problem", test.problem())
        .with("file", test.file())
        .with("secret", test.secret())
        .with("fault", test.fault())
        .with("data", test.data())
        .with("arguments", test.arguments())
        .with("checker", test.checker());
  }

  static Row submission(int run, GradedSubmission submission) {
    Submission.Author author = submission.author();
    Grade grade = submission.grade();
    return new Row()
        .with("id", RowIds.of(run, submission.number()))
        .with("problem", submission.problem())
        .with("name", submission.name())
        .with("role", author.role())
        .with("contestant", author.name())
        .with("contestant_id", author.id())
        .with("late", author.late())
        .with("language", submission.language())
        .with("entry", submission.entry())
        .with("program", submission.program())
        .with("toolchain", submission.toolchain())
        .with("verdict", grade.verdict())
        .with("score", grade.score())
        .with("max_score", grade.maxScore())
        .with("tests", grade.tests())
        .with("tests_passed", grade.testsPassed())
        .with("as_expected", grade.asExpected())
        .with("message", grade.message());
  }
}
