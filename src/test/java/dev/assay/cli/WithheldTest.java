package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each result is right, or else it is withheld with the step that settles it. */
class WithheldTest extends Scenario {
  /** Right but for negative numbers. */
  private static final String HALF = "a, b = map(int, input().split())\nprint(a + abs(b))\n";

  private static final String HEADER =
      "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified"
          + " (submission),Last modified (grade),Feedback comments\n";

  @TempDir Path elsewhere;

  @BeforeEach
  void problem() throws IOException {
    files("input/sum", "sample.in", "1 2\n", "sample.ans", "3\n", "2.in", "5 -1\n", "2.ans", "4\n");
    sheet("Submitted for grading", "Submitted for grading");
  }

  private void sheet(String... statuses) throws IOException {
    StringBuilder text = new StringBuilder(HEADER);
    for (int i = 1; i <= statuses.length; i++) {
      text.append("Participant %d,team-0%d,%s,,10.00,Yes,-,-,\n".formatted(i, i, statuses[i - 1]));
    }
    write("sheet.csv", text.toString());
  }

  private void handIn(int student, String... namesAndTexts) throws IOException {
    files("dl/team-0%d_%d_assignsubmission_file".formatted(student, student), namesAndTexts);
  }

  private Ran run() {
    return assay("run", "--submissions", path("dl"));
  }

  private Ran export(String... more) {
    return assay(
        ArrayUtils.addAll(
            new String[] {
              "export",
              "--format",
              "moodle",
              "--sheet",
              path("sheet.csv"),
              "--out",
              path("grades.csv")
            },
            more));
  }

  private List<String> exported(String column) throws IOException {
    try (CSVParser parser =
        CSVParser.parse(read("grades.csv"), CSVFormat.RFC4180.builder().setHeader().get())) {
      return parser.stream().map(row -> row.get(column)).toList();
    }
  }

  @Test
  void aCleanClassNeedsTwoCommands() throws IOException {
    handIn(1, "a.py", SUM_PY);
    handIn(2, "a.py", HALF);
    run().exits(0).says("all checks passed");
    export().exits(0);
    assertThat(exported("Grade")).containsExactly("10.00", "5.00");
    assertThat(rows("submissions.csv", "withheld")).containsOnly("");
  }

  @Test
  void anAnswerThatIsMendedByAnOlderFileRefusesTheExport() throws IOException {
    Path older = write("mended", "4\n");
    Files.setLastModifiedTime(older, FileTime.fromMillis(0));
    write("input/sum/2.ans", "6\n");
    handIn(1, "a.py", SUM_PY);
    run().exits(0);
    Files.move(older, root.resolve("input/sum/2.ans"), StandardCopyOption.REPLACE_EXISTING);
    export().exits(2).says("2.in", "Run again");
    assertThat(root.resolve("grades.csv")).doesNotExist();

    run().exits(0);
    // A newer date alone is no change.
    write("input/sum/2.ans", "4\n");
    export().exits(0);
    assertThat(exported("Grade")).containsExactly("10.00", "");
  }

  @Test
  void anExtensionInTheSheetCounts() throws IOException {
    sheet("Submitted for grading - 1 day late");
    files(
        "input/sum",
        "assay.yaml",
        "late: {penalty: 20%, worksheet: w.csv}",
        "w.csv",
        read("sheet.csv"));
    handIn(1, "a.py", SUM_PY);
    run().exits(0);
    export().exits(0);
    assertThat(exported("Grade")).containsExactly("8.00");
    sheet("Submitted for grading - Extension granted until: 3 March");
    export().exits(0);
    assertThat(exported("Grade")).containsExactly("10.00");
  }

  @Test
  void aTestThatTheReferenceFailsWithholdsThoseItCouldChange() throws IOException {
    files("input/sum", "assay.yaml", "solver: solver.py", "solver.py", SUM_PY, "2.ans", "6\n");
    handIn(1, "a.py", SUM_PY);
    handIn(2, "a.py", "raise ValueError");
    run().exits(1).says("1 result is withheld");
    assertThat(submissions("score")).containsEntry("team-01_1", "50");
    export().exits(1).says("mend the test, its limits or the reference");
    assertThat(exported("Grade")).containsExactly("", "0.00");

    write("input/sum/overrides.csv", "contestant,score\nteam-01,100\n");
    export().exits(0);
    assertThat(exported("Grade")).containsExactly("10.00", "0.00");
  }

  @ParameterizedTest
  @CsvSource({
    "grammar, in.ctd, 'INT(0, 9) SPACE INT(0, 9) NEWLINE'",
    "validator, v.py, 'import sys; sys.exit(\"-\" in input())'"
  })
  void aTestThatTheProblemRefusesCountsForNobody(String key, String file, String text)
      throws IOException {
    files("input/sum", "assay.yaml", key + ": " + file, file, text);
    handIn(1, "a.py", HALF);
    run().exits(1).says("2.in");
    export().exits(0);
    assertThat(exported("Grade")).containsExactly("10.00", "");
  }

  @Test
  void aCheckerThatNoKeyNamesWithholdsWrongAnswers() throws IOException {
    write("input/sum/checker.py", "");
    handIn(1, "a.py", SUM_PY);
    handIn(2, "a.py", HALF);
    run().exits(1);
    export().exits(1).says("name it with 'checker:'");
    assertThat(exported("Grade")).containsExactly("10.00", "");
  }

  @Test
  void aSpecialCompareMakesTheStandingsProvisional() throws IOException {
    files(
        "cmp",
        "problem.yaml",
        "name: x",
        "domjudge-problem.ini",
        "timelimit=1\nspecial_compare=float",
        "data/secret/1.in",
        "1 2\n",
        "data/secret/1.ans",
        "3.0\n");
    write("teams/team-01.py", SUM_PY);
    assay("run", path("cmp"), "--submissions", path("teams"), "--rules", "icpc")
        .exits(1)
        .says("Standings (provisional)");
    assertThat(submissions("withheld").get("team-01.py")).contains("special_compare");
  }

  @Test
  void aTotalNeedsEveryProblem() throws IOException {
    write("input/sum/submissions/team-01.py", SUM_PY);
    files("input/other", "1.in", "", "1.ans", "", "assay.yaml", "time_limt: 1");
    assay("run").exits(2);
    export("--total").exits(2).says("time_limt");
    assertThat(root.resolve("grades.csv")).doesNotExist();
  }

  @Test
  void anOverrideHoldsOnlyForItsWorkAndANoteStaysPrivate() throws IOException {
    handIn(1, "a.py", "print(0)");
    handIn(2, "a.py", SUM_PY);
    write(
        "input/sum/overrides.csv",
        "contestant,score,comment\nteam-01,20,Some effort\nteam-02,,Ask them first\n");
    run().exits(0);
    handIn(1, "a.py", SUM_PY);
    run().exits(0);
    export("--feedback", path("pages.zip")).exits(1).says("written for other work");
    assertThat(exported("Grade")).containsExactly("", "10.00");
    assay("report", "--feedback").exits(0);
    assertThat(read("grades.csv") + read("reports/latest/feedback/team-02.html"))
        .doesNotContain("Ask them");
    // Moodle skips a row that is older than its last feedback file.
    assertThat(exported("Last modified (grade)").get(1)).isNotEqualTo("-");
  }

  @Test
  void aGuessBetweenProgramsThatDifferIsWithheld() throws IOException {
    sheet("Submitted", "Submitted", "Submitted");
    handIn(1, "draft.py", HALF, "final.py", SUM_PY);
    handIn(2, "main.py", "print(0)", "example.py", SUM_PY);
    handIn(3, "one.py", SUM_PY, "copy.py", "# The same.\n" + SUM_PY);
    run().exits(0).says("2 results are withheld");
    export().exits(1).says("which program is meant");
    assertThat(exported("Grade")).containsExactly("", "", "10.00");
  }

  @Test
  void aProgramForAMissingInterpreterIsWithheldOnlyIfItFails() throws IOException {
    write("languages.yaml", "pypy3: {tool: not-installed}");
    handIn(1, "a.py", "#!/usr/bin/env pypy3\n" + HALF);
    handIn(2, "a.py", "#!/usr/bin/env pypy3\n" + SUM_PY);
    run().exits(0);
    export().exits(1).says("PyPy");
    assertThat(exported("Grade")).containsExactly("", "10.00");
  }

  @Test
  void aProgramCannotGiveItselfPointsThroughTheCheckersQuote() throws IOException {
    files(
        "input/sum",
        "assay.yaml",
        "checker: check.py",
        "check.py",
        "import sys\nsys.exit(open(sys.argv[2]).read())");
    handIn(1, "a.py", "print('partially correct (100)')");
    run().exits(0);
    assertThat(rows("submissions.csv", "verdict", "score")).containsExactly("WA 0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run_time_error", "time_limit_exceeded"})
  void failFastStillHoldsAJuryProgramToItsFolder(String folder) throws IOException {
    write("input/sum/submissions/" + folder + "/zero.py", "print(0)");
    assay("run", "--fail-fast").exits(1);
    assertThat(rows("submissions.csv", "as_expected")).containsExactly("false");
  }

  @Test
  void aRunThatCannotStartLeavesNoGreenReport() throws IOException {
    write("input/sum/submissions/a.py", SUM_PY);
    assay("run").exits(0);
    write("input/sum/assay.yaml", "time_limt: 1");
    assay("run").exits(2);
    assertThat(read("reports/latest/junit.xml")).contains("<error", "time_limt");
    assertThat(read("reports/1/junit.xml")).doesNotContain("<error");
  }

  @Test
  void aResultThatARetryContradictsIsWithheld() throws IOException {
    // Without the sandbox the program can tell its first run on a test from the next.
    String once =
        "import os\nif b < 0 and not os.path.exists('%1$s'): os.mkdir('%1$s'); b = 0\n"
            .formatted(elsewhere.resolve("tried"));
    handIn(1, "a.py", "a, b = map(int, input().split())\n" + once + "print(a + b)\n");
    handIn(2, "a.py", HALF);
    assay("run", "--submissions", path("dl"), "--retry", "1", "--sandbox", "none").exits(0);
    assertThat(rows("submissions.csv", "score", "withheld"))
        .containsExactly(
            "50 it failed a test, and passed it when it was run again: 2.in; decide in"
                + " overrides.csv",
            "50");
    export().exits(1).says("passed it when it was run again");
  }

  @Test
  void aLibraryThatComesOrGoesIsNotServedFromTheCache() throws IOException {
    String library = Files.createDirectories(elsewhere.resolve("lib")).toString();
    write(
        "languages.yaml",
        "c: {compile: '{tool} -I %s -o .program {files}', mounts: [%s]}"
            .formatted(library, library));
    write("input/sum/submissions/a.c", "#include <extra.h>\n" + SUM_C);
    assay("run").exits(0);
    assertThat(rows("submissions.csv", "verdict", "withheld"))
        .singleElement()
        .asString()
        .startsWith("CE it asks for something");
    Path header = Files.writeString(Path.of(library, "extra.h"), "");
    assay("run").exits(0);
    assertThat(rows("submissions.csv", "verdict", "withheld")).containsExactly("AC");
    Files.delete(header);
    assay("run").exits(0);
    assertThat(rows("submissions.csv", "verdict")).containsExactly("CE");
  }

  @Test
  void aClassInWhichNobodyCompilesHasNotPassed() throws IOException {
    for (int student = 1; student <= 3; student++) {
      handIn(student, "a.c", "int main(void) { return missing" + student + "; }");
    }
    assertThat(run().exits(1).says("3 results are withheld").all()).doesNotContain("checks passed");
    assertThat(read("reports/latest/index.html")).doesNotContain("checks passed");
  }

  @Test
  void aCompilersQuoteOfTheDriverStaysOffThePage() throws IOException {
    write(
        "input/sum/include/grader.cpp",
        "#include \"work.h\"\nint main() {\n  return add(837799, 1) != 837800;\n}\n");
    handIn(
        1, "work.h", "int Add(int, int);", "work.cpp", "int Add(int a, int b) { return a + b; }");
    run().exits(0);
    assay("report", "--feedback").exits(0);
    assertThat(read("reports/latest/feedback/team-01.html"))
        .contains("was not declared")
        .doesNotContain("8377");
  }

  @Test
  void oddHandInsAreGradedAndCostNobodyElse() throws Exception {
    String caller =
        "int main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", add(a, b)); }";
    Map<String, String> entries = new HashMap<>();
    entries.put("a_1_101_lab-2.c", "#include <stdio.h>\n#include \"lab-2.h\"\n" + caller);
    entries.put("a_1_102_lab-2.h", "static long add(long a, long b) { return a + b; }");
    entries.put("b_2_103_main.cpp", "#include <stdio.h>\n#include \"add.h\"\n" + caller);
    entries.put(
        "b_2_104_add.h",
        "#pragma once\ntemplate <class T> T add(T a, T b);\n#include \"add.cpp\"\n");
    entries.put("b_2_105_add.cpp", "template <class T> T add(T a, T b) { return a + b; }\n");
    entries.put("c_3_106_" + "n".repeat(250) + ".py", SUM_PY);
    entries.put("d_4_107_..\\main.py", SUM_PY);
    entries.put("e_5_108_main.py", "\n".repeat(40_000) + SUM_PY);
    Map<String, byte[]> bytes = new HashMap<>();
    entries.forEach((name, text) -> bytes.put(name, text.getBytes(UTF_8)));
    write("work/main.py", SUM_PY);
    spawn(root, Map.of(), List.of("tar", "czf", "work.tar.gz", "work")).finish().exits(0);
    bytes.put("f_6_109_work.tar.gz", Files.readAllBytes(root.resolve("work.tar.gz")));
    bytes.put(
        "g_7_110_deep.zip",
        zip(UTF_8, Map.of("d/".repeat(40) + "main.py", SUM_PY.getBytes(UTF_8))));
    assay("run", "--submissions", write("canvas.zip", zip(UTF_8, bytes)).toString()).exits(0);
    assertThat(rows("submissions.csv", "verdict", "withheld"))
        .hasSize(7)
        .filteredOn(row -> !row.equals("AC"))
        .singleElement()
        .asString()
        .contains("not a source file: ..");
  }

  @Test
  void aMakefileMayLeaveAScriptWithWindowsLineEnds() throws IOException {
    handIn(
        1,
        "a.c",
        SUM_C,
        "run.txt",
        "#!/bin/sh\r\nread a b\r\necho $((a + b))\r\n",
        "Makefile",
        "main:\n\tcp run.txt main && chmod +x main\n");
    run().exits(0);
    assertThat(rows("submissions.csv", "verdict")).containsExactly("AC");
  }

  @Test
  void studentsWithAPlaceholderIdStayApart() throws IOException {
    String entry =
        "submission_%d:\n"
            + "  :submitters:\n"
            + "  - :name: %s\n"
            + "    :sid: N/A\n"
            + "    :email: %1$d@example.org\n";
    files(
        "dl",
        "submission_metadata.yml",
        entry.formatted(1, "team-01") + entry.formatted(2, "!binary w6lxdWlwZS0wMg=="),
        "submission_1/a.py",
        SUM_PY,
        "submission_2/a.py",
        HALF);
    run().exits(0);
    assertThat(rows("submissions.csv", "contestant", "score"))
        .containsExactly("team-01 100", "\u00E9quipe-02 50");
  }

  @Test
  void aValidatorThatDiesRefusesNothingAndIsAskedAgain() throws IOException {
    files(
        "input/sum",
        "assay.yaml",
        "validator: v.py",
        "v.py",
        "import os\nif '-' in input(): os.kill(os.getpid(), 15)");
    handIn(1, "a.py", HALF);
    run().exits(1).says("not validated by v.py");
    export().exits(1);
    assertThat(exported("Grade")).containsExactly("", "");
  }

  @Test
  void aValidatorGetsNoArgumentsOfTheProgram() throws IOException {
    files(
        "input/sum",
        "assay.yaml",
        "validator: v.py",
        "v.py",
        "import fileinput\nlist(fileinput.input())",
        "2.yaml",
        "args: [--signed]");
    handIn(1, "a.py", HALF);
    run().exits(0);
    assertThat(submissions("score")).containsEntry("team-01_1", "50");
  }

  @Test
  void onlyAScoreWaivesAPenaltyThatIsNotKnown() throws IOException {
    files(
        "input/sum",
        "assay.yaml",
        "late: {penalty: 10%}",
        "overrides.csv",
        "contestant,score,comment\nteam-01,,seen\nteam-02,100,\n",
        "submissions/team-01.py",
        SUM_PY,
        "submissions/team-02.py",
        SUM_PY);
    assay("run");
    assay("export", "--format", "canvas", "--out", path("grades.csv"))
        .exits(1)
        .says("withheld: team-01", "1 is withheld");
  }

  @Test
  void aMistypedScoreGoesOutInNoFormat() throws IOException {
    handIn(1, "a.py", HALF);
    write("input/sum/overrides.csv", "contestant,score\nteam-01,850\n");
    run().exits(0);
    export().exits(1).says("850% of the full one");
    assay("export", "--format", "gradescope", "--out", path("out"))
        .exits(1)
        .says("850% of the full one");
    assay("export", "--format", "canvas", "--max", "0", "--out", path("c.csv"))
        .exits(2)
        .says("above 0");
  }

  @Test
  void filesForStudentsAndDriversAreNoTests() throws IOException {
    files(
        "input/sum",
        "attachments/ex.in",
        "1 1\n",
        "attachments/ex.out",
        "2\n",
        "include/words.txt",
        "one\n");
    handIn(1, "a.py", HALF);
    run().exits(0);
    assertThat(submissions("score")).containsEntry("team-01_1", "50");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "name: p | data/secret/test_group.yaml | 'output_validator_args: [float_tolerance, 1]' | is"
            + " not read in the legacy format",
        "'{problem_format_version: 2025-09, validator_flags: float_tolerance 1}' | .note | '' | is"
            + " not applied",
        "name: p | data/secret/2.ans | 1 | orphaned answer"
      })
  void aPartOfAPackageThatIsNotAppliedWithholds(
      String yaml, String file, String text, String reason) throws IOException {
    files(
        "input/p",
        "problem.yaml",
        yaml,
        file,
        text,
        "data/secret/1.in",
        "1 1\n",
        "data/secret/1.ans",
        "2.5\n",
        "submissions/accepted/a.py",
        "print(2.5)");
    handIn(1, "a.py", SUM_PY);
    assay("run", "p", "--submissions", path("dl")).exits(1);
    export().exits(1).says(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{input: {blank_line: true, sentinel: END}} | a/b//c//END/ | 2/1/ | for p in"
            + " open(0).read().split('\\n"
            + "\\n"
            + "')[:-1]: print(len(p.split()))",
        "{input: {blank_line: true}} | a/b//c// | 2/1/ | for p in open(0).read().split('\\n"
            + "\\n"
            + "')[:-1]: print(len(p.split()))",
        "{input: {lines: 1}, output: {marker: \"Case k:\"}} | 1/2/3/4/5/6/7/8/9/10/ | Case 01:"
            + " 1/Case 02: 2/Case 03: 3/Case 04: 4/Case 05: 5/Case 06: 6/Case 07: 7/Case 08: 8/Case"
            + " 09: 9/Case 10: 10/ | for i, x in enumerate(open(0)): print('Case %02d:' % (i + 1),"
            + " int(x))",
        "{input: {sentinel: 0}} | 0/ | '' | pass"
      })
  void aRightProgramPassesEachDeclaredCaseAlone(
      String cases, String input, String answer, String program) throws IOException {
    files(
        "input/p",
        "assay.yaml",
        "cases: " + cases,
        "1.in",
        input.replace('/', '\n'),
        "1.out",
        answer.replace('/', '\n'),
        "submissions/a.py",
        program);
    assay("run", "p", "--per-case").exits(0);
    assertThat(rows("submissions.csv", "verdict", "score")).containsExactly("AC 100");
  }
}
