package dev.assay.model;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A problem as intake found it, whatever form it came in.
 *
 * @param verbatim the test files must reach programs byte for byte
 * @param checking null where each test's comparison decides
 * @param includes a folder with a folder of files to add to the programs of each language
 */
public record Problem(
    String name,
    Path folder,
    Format format,
    boolean verbatim,
    ProblemLimits limits,
    @Nullable Checking checking,
    Scoring scoring,
    List<TestFile> tests,
    List<Submission> submissions,
    @Nullable Path includes,
    Authoring authoring) {

  /**
   * What makes and checks test data.
   *
   * @param answerFolder where new answers belong
   * @param settings those of a new test
   * @param invalidInputs what the validators must reject
   */
  public record Authoring(
      Path answerFolder,
      @Nullable ProgramSource generator,
      List<ProgramSource> validators,
      TestFile.Settings settings,
      List<TestFile> invalidInputs) {}

  public Problem withSubmissions(List<Submission> others) {
    return new Problem(
        name, folder, format, verbatim, limits, checking, scoring, tests, others, includes,
        authoring);
  }

  public Problem withTime(ProblemLimits.Time time) {
    ProblemLimits changed =
        new ProblemLimits(
            time,
            limits.memoryMib(),
            limits.outputMib(),
            limits.codeKib(),
            limits.compiler(),
            limits.checker());
    return new Problem(
        name,
        folder,
        format,
        verbatim,
        changed,
        checking,
        scoring,
        tests,
        submissions,
        includes,
        authoring);
  }
}
