package dev.assay.intake.icpc;

import static dev.assay.model.Verdict.AC;
import static dev.assay.model.Verdict.TLE;
import static dev.assay.model.Verdict.WA;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.intake.SampleFiles;
import dev.assay.job.catalog.Catalog;
import dev.assay.job.catalog.ProblemFinder;
import dev.assay.model.Notice;
import dev.assay.model.Samples;
import dev.assay.model.problem.Expectation;
import dev.assay.model.problem.Problem;
import dev.assay.model.problem.ProblemLimits;
import dev.assay.model.problem.Scoring;
import dev.assay.model.problem.Submission;
import dev.assay.model.problem.TestFile;
import dev.assay.model.problem.TimeLimit;
import dev.assay.model.task.CheckerProtocol;
import dev.assay.model.task.Comparison;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IcpcPackageTest {
  private static final String MODERN = "problem_format_version: 2025-09\n";
  @TempDir Path root;

  private void write(String name, String text) throws IOException {
    SampleFiles.write(root.resolve("input/sum").resolve(name), text);
  }

  private void tests(String... names) throws IOException {
    for (String name : names) {
      write("data/" + name + ".in", "1");
      write("data/" + name + ".ans", "1");
    }
  }

  private Catalog read(String problemYaml) throws IOException {
    write("problem.yaml", problemYaml);
    return new ProblemFinder(Samples.workspace(root), root, Samples.NO_RECIPES).read(List.of());
  }

  private Problem problem(String problemYaml) throws IOException {
    Catalog catalog = read(problemYaml);
    assertThat(catalog.notices()).isEmpty();
    return catalog.problems().get(0);
  }

  private void assertUnusable(String problemYaml, String complaint) throws IOException {
    Catalog catalog = read(problemYaml);
    assertThat(catalog.problems()).isEmpty();
    assertThat(catalog.notices()).extracting(Notice::level).containsExactly(Notice.Level.UNUSABLE);
    assertThat(catalog.notices().get(0).message()).contains(complaint);
  }

  @ParameterizedTest
  @ValueSource(strings = {"name: Sum", MODERN})
  void testsComeInTheSpecificationsOrderAndOnlySamplesArePublic(String yaml) throws IOException {
    tests("secret/2", "secret/10", "secret/2-b", "sample/1");
    assertThat(problem(yaml).tests())
        .extracting(TestFile::name, test -> test.settings().secret())
        .containsExactly(
            tuple("data/sample/1.in", false),
            tuple("data/secret/10.in", true),
            tuple("data/secret/2.in", true),
            tuple("data/secret/2-b.in", true));
  }

  @ParameterizedTest
  @ValueSource(strings = {"name: Sum", MODERN})
  void anOrphanedAnswerIsToldOnce(String yaml) throws IOException {
    tests("secret/1");
    write("data/secret/2.ans", "1");
    assertThat(read(yaml).notices())
        .extracting(Notice::message)
        .singleElement()
        .asString()
        .contains("2.ans is an orphaned answer");
  }

  @Test
  void newTestsOfAScoredGroupJoinThoseThatWereMadeBefore() throws IOException {
    tests("secret/g/1", "secret/g/generated/1");
    write("data/secret/g/testdata.yaml", "grader_flags: min");
    assertThat(problem("type: scoring").generatedFolder())
        .isEqualTo(root.resolve("input/sum/data/secret/g/generated"));
  }

  @Test
  void theTimeLimitIsGivenOrElseDerivedAsItsVersionSays() throws IOException {
    assertThat(problem("name: Sum").limits().time()).isEqualTo(new ProblemLimits.Derived(5, 1000));
    assertThat(problem(MODERN + "limits: {time_resolution: 0.1}").limits().time())
        .isEqualTo(new ProblemLimits.Derived(2, 100));
    write(".timelimit", "3");
    assertThat(problem("name: Sum").limits().time())
        .isEqualTo(TimeLimit.statedIn(".timelimit", 3000));
    assertThat(problem(MODERN + "limits: {time_limit: 1.5}").limits().time())
        .isEqualTo(TimeLimit.statedIn("problem.yaml", 1500));
  }

  @Test
  void legacyValidatorFlagsAddUp() throws IOException {
    tests("sample/1", "secret/1");
    write("data/secret/testdata.yaml", "output_validator_flags: float_absolute_tolerance 0.5");
    assertThat(problem("validator_flags: case_sensitive").tests())
        .extracting(test -> test.settings().comparison())
        .containsExactly(
            new Comparison(Comparison.Mode.TOKENS, true, false, null, null, ""),
            new Comparison(Comparison.Mode.TOKENS, true, false, 0.5, null, ""));
  }

  @Test
  void theNearestSettingsOfATestWinAndConstantsAreFilledIn() throws IOException {
    tests("secret/1", "secret/2");
    write("data/secret/test_group.yaml", "args: ['{{most}}']");
    write("data/secret/2.yaml", "{args: [own], full_feedback: true}");
    assertThat(problem(MODERN + "constants: {most: 50}").tests())
        .extracting(test -> test.settings().args(), test -> test.settings().secret())
        .containsExactly(tuple(List.of("50"), true), tuple(List.of("own"), false));
  }

  @Test
  void legacyGroupsInheritAllButIgnoreSample() throws IOException {
    tests("secret/1");
    write("data/testdata.yaml", "{grader_flags: ignore_sample min, range: 0 inf, accept_score: 5}");
    write("data/secret/testdata.yaml", "on_reject: continue");
    double most = Double.POSITIVE_INFINITY;
    Scoring.LegacyGroup secret =
        new Scoring.LegacyGroup(
            "data/secret",
            List.of(new Scoring.Leaf(0)),
            false,
            false,
            List.of("min"),
            5,
            0,
            0,
            most);
    Scoring.LegacyGroup data =
        new Scoring.LegacyGroup(
            "data", List.of(secret), true, false, List.of("ignore_sample", "min"), 5, 0, 0, most);
    assertThat(problem("{type: scoring, grading: {objective: min}}").scoring())
        .isEqualTo(new Scoring.Legacy(data, true, null));
  }

  @Test
  void modernGroupsArePassFailAndTheirParentSumsToAHundred() throws IOException {
    tests("sample/1", "secret/a/1", "secret/b/1");
    write("data/secret/a/test_group.yaml", "max_score: 30");
    write(
        "data/secret/b/test_group.yaml",
        "{max_score: 70, score_aggregation: min, require_pass: secret/a}");
    List<Scoring.Group> groups =
        List.of(
            new Scoring.Group(
                "secret/a",
                Scoring.Aggregation.PASS_FAIL,
                30,
                Samples.evenly(List.of(1)),
                List.of(),
                List.of()),
            new Scoring.Group(
                "secret/b",
                Scoring.Aggregation.MIN,
                70,
                Samples.evenly(List.of(2)),
                List.of(),
                List.of("secret/a")));
    assertThat(problem(MODERN + "type: scoring").scoring())
        .isEqualTo(
            new Scoring.Tree(
                Scoring.Rules.ICPC,
                new Scoring.Group(
                    "secret",
                    Scoring.Aggregation.SUM,
                    100,
                    Samples.evenly(List.of()),
                    groups,
                    List.of()),
                List.of(0)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "score_aggregation: pass-fail | must be a number for the pass-fail group",
        "{max_score: 1, require_pass: secret/b} | neither sample nor an earlier group",
        "{max_score: 1, output_validator_args: [loose]} | does not know",
        "output_validator_args: [float_tolerance, '1', float_tolerance, '2'] | gives a tolerance"
            + " twice",
        "static_validation_score: 5 | is not supported"
      })
  void aGroupThatCannotBeScoredMakesThePackageUnusable(String group, String complaint)
      throws IOException {
    tests("secret/a/1");
    write("data/secret/a/test_group.yaml", group);
    assertUnusable(MODERN + "type: scoring", complaint);
  }

  @Test
  void aTypeThatCannotBeGradedMakesThePackageUnusable() throws IOException {
    assertUnusable(MODERN + "type: submit-answer", "Assay grades programs");
    assertUnusable("type: quiz", "has the unknown value 'quiz'");
  }

  @Test
  void theTypeDecidesHowTheValidatorIsCalled() throws IOException {
    write("output_validator/check.py", "");
    assertThat(problem(MODERN).checker().rules())
        .extracting(CheckerProtocol.Rules::protocol, CheckerProtocol.Rules::passes)
        .containsExactly(CheckerProtocol.ICPC, 1);
    assertThat(problem(MODERN + "type: [interactive, multi-pass]").checker().rules())
        .extracting(CheckerProtocol.Rules::protocol, CheckerProtocol.Rules::passes)
        .containsExactly(CheckerProtocol.INTERACTIVE, 2);
  }

  @Test
  void whatIsNotUsedIsWarnedOfAndTheRestIsGraded() throws IOException {
    tests("secret/1", "extra/1");
    write("output_validators/check.py", "");
    write("submissions/slow/a.c", "");
    Catalog catalog = read("colour: red");
    assertThat(catalog.notices()).extracting(Notice::level).containsOnly(Notice.Level.WARNING);
    assertThat(catalog.notices().stream().map(Notice::message).collect(joining("\n")))
        .contains("colour", "extra is passed over", "check.py is not used", "has no folder 'slow'");
    assertThat(catalog.problems().get(0).checker()).isNull();
    assertThat(catalog.problems().get(0).tests()).hasSize(1);
  }

  @Test
  void theVersionsDifferInWhatATooSlowProgramMayGet() throws IOException {
    write("submissions/time_limit_exceeded/a.c", "");
    assertThat(problem("name: Sum").submissions().get(0).expectations())
        .extracting(Expectation::permitted)
        .containsExactly(Set.of(AC, WA, TLE));
    assertThat(problem(MODERN).submissions().get(0).expectations())
        .extracting(Expectation::permitted)
        .containsExactly(Set.of(AC, TLE));
  }

  @Test
  void submissionsYamlAddsDemandsToThoseItsPatternMatches() throws IOException {
    write("submissions/accepted/a.py", "");
    write("submissions/accepted/b.c", "");
    write("submissions/submissions.yaml", "'*/{a,x}.py': {score: [10, 20]}");
    List<Submission> jury = problem(MODERN).submissions();
    assertThat(jury.get(0).expectations())
        .extracting(Expectation::total)
        .containsExactly(new Expectation.Any(), new Expectation.Between(10, 20));
    assertThat(jury.get(1).expectations())
        .extracting(Expectation::rule)
        .containsExactly("accepted/");
  }
}
