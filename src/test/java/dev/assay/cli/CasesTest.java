package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CasesTest extends Scenario {
  @Test
  void aCrashPassesOnlyTheCasesBeforeItUnlessCasesRunAlone() throws IOException {
    write(
        "input/slot-machine/a.in",
        "1\r\na a a w\r\n2\nA A A w\nB B B x\n" + SAMPLE + "1\nA A A \u2014\n");
    files(
        "input/slot-machine",
        "a.out",
        "A\n?\nA B\nA\n",
        "submissions/crash.py",
        "import sys\n"
            + "for line in sys.stdin:\n"
            + "  assert line in ('1\\n"
            + "', 'A A A w\\n"
            + "', 'A A A -\\n"
            + "')\n"
            + "  if line == '1\\n"
            + "': print('A', flush=True)\n",
        "submissions/extra.py",
        "print('A\\nA B\\nA\\nA')",
        "submissions/late.py",
        "print('A\\nA B\\nA')\nexit(1)",
        "submissions/short.py",
        "print('B\\nA B ')");
    assay("run").exits(1);
    assertThat(String.join(" ", rows("cases.csv", "verdict")))
        .isEqualTo(
            "AC INVALID AC AC AC INVALID RTE RTE AC INVALID AC WA AC INVALID AC RTE WA INVALID AC"
                + " WA");
    assay("run", "--per-case").exits(1);
    assertThat(rows("cases.csv", "submission", "verdict"))
        .containsSequence("crash.py AC", "crash.py INVALID", "crash.py RTE", "crash.py AC");
  }

  /** Each case's numbers add up to its answer, and the wrong program errs on a sum of 7. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {count: true, lines: 2}          | {lines: 1}            | 3/1/2/3/4/5/0/      | 3/7/5/                             | 2 4 6 | 1/3/4/
          {size: 1, sentinel: 0}           | {marker: "Case #k:"}  | 1/2/2/2/3/1/4/0/    | Case #1: 3/Case #2: 7/Case #3: 5/  | 1 3 6 | 2/2/3/0/
          {count: true, blank_line: true}  | {blank_line: true}    | 3//1/2//7//2 3/     | 3//7//5/                           | 3 6 8 | 1//7/
          {case_end: 0}                    | {lines: 1}            | 3/0/3/4/0/5/0/      | 3/7/5/                             | 1 3 6 | 3/4/0/
          {size: [1, 2], lines: 1}         | {lines: 1}            | 0 0/3/1 1/1/1/3/0 0/5/ | 3/7/5/                          | 1 3 7 | 1 1/1/1/3/
          """)
  void declaredCasesGetTheirOwnVerdictsAndStandAlone(
      String input, String output, String text, String answers, String lines, String alone)
      throws IOException {
    String answer = answers.replace('/', '\n');
    files(
        "input/p",
        "assay.yaml",
        "cases:\n  input: " + input + "\n  output: " + output + "\n",
        "a.in",
        text.replace('/', '\n'),
        "a.out",
        answer,
        "submissions/wrong.py",
        "print('''" + answer.replace('7', '8') + "''')",
        "submissions/z-one-line.py",
        "print('" + answer.replace('\n', ' ') + "')");
    assay("run").exits(0);
    assertThat(rows("cases.csv", "verdict")).containsExactly("AC", "WA", "AC", "AC", "AC", "AC");
    assertThat(String.join(" ", rows("cases.csv", "line"))).startsWith(lines);
    assay("split", "p").exits(0);
    assertThat(read("split/p/a-002.in")).isEqualTo(alone.replace('/', '\n'));
    assertThat(read("split/p/a-002.ans"))
        .isEqualTo(output.contains("marker") ? "Case #1: 7\n" : "7\n");
  }

  @Test
  void aDeclarationThatDoesNotFitNamesTheLine() throws IOException {
    files(
        "input/p",
        "assay.yaml",
        "cases: {input: {count: true, size: 1}}",
        "submissions/a.py",
        "print(1)",
        "a.in",
        "2\n1\nx\nmany\n",
        "a.out",
        "1\n1\n",
        "b.in",
        "1\n1\nx\n1\n",
        "b.out",
        "1\n");
    assay("run")
        .exits(1)
        .says(
            "a.in: line 4: expected the size of case 2, found 'many'",
            "b.in: line 4: the file goes on after the 1 case announced");
    assertThat(rows("cases.csv", "line", "verdict")).containsExactly("4 INVALID", "4 INVALID");
  }

  @Test
  void plainFilesAreNormalisedWithAWarningAndTakeTolerances() throws IOException {
    write("input/p/a.in", "\uFEFFab\r\n".getBytes(StandardCharsets.UTF_16LE));
    files(
        "input/p",
        "a.out",
        "\uFEFF3\r\n",
        "assay.yaml",
        "float_tolerance: 0.01",
        "submissions/AC-a.py",
        "import sys\nprint(len(sys.stdin.buffer.read()) + 0.001)",
        "submissions/WA-a.py",
        "print(3.1)");
    assay("run").exits(0).says("normalised in 1 test: a.in");
    assertVerdictsAsNamed();
  }

  @Test
  void aFileWithNulBytesAndNoMarkReachesProgramsAsItIs() throws IOException {
    write("input/p/a.in", new byte[] {100, 0, 101, 0, 102, 0, 103, 0});
    write("input/p/b.in", new byte[] {13, 10, 0, 0, 26, 0, 13, 0});
    files(
        "input/p",
        "a.out",
        "406\n",
        "b.out",
        "2612\n",
        "submissions/AC-a.py",
        "import struct, sys\nprint(sum(struct.unpack('<4H', sys.stdin.buffer.read())))",
        "submissions/WA-a.py",
        "print(0)");
    assertThat(assay("run").exits(0).all()).doesNotContain("normalised");
    assertVerdictsAsNamed();
    for (String report : List.of("cases.csv", "tests.csv")) {
      assertThat(rows(report, "verdict", "message"))
          .hasSize(4)
          .allMatch(row -> row.startsWith("WA") == row.contains("the input has NUL bytes"));
    }
    write("input/p/assay.yaml", "solver: submissions/WA-a.py");
    assay("answers", "p").exits(1).says("a.in: the input has NUL bytes");
  }

  @Test
  void theScoreboardSharesRanksAndTheJuryIsHeldToItsFolders() throws IOException {
    sumProblem(4);
    files(
        "input/sum/submissions",
        "team-01.py",
        SUM_PY,
        "team-02.py",
        "print(3)",
        "team-03.py",
        "print(4)",
        "team-10.py",
        "print(0)",
        "accepted/a.py",
        SUM_PY,
        "wrong_answer/a.py",
        "print(2)",
        "run_time_error/a.py",
        "1 / 0");
    files("input/two", "a.in", "", "a.out", "1", "submissions/team-01.py", "print(1)");
    assay("run").exits(0);
    assertThat(rows("scoreboard.csv", "rank", "contestant", "total", "sum", "two"))
        .containsExactly(
            "1 team-01 200 100 100", "2 team-02 25 25", "2 team-03 25 25", "4 team-10 0 0");
    assay("run", "sum", "--fail-fast", "--jobs", "4").exits(0);
    assertThat(rows("tests.csv", "submission", "verdict"))
        .containsSequence(
            "team-02.py WA", "team-02.py SKIPPED", "team-02.py SKIPPED", "team-02.py SKIPPED");
    files(
        "input/sum/submissions", "wrong_answer/b.py", SUM_PY, "time_limit_exceeded/c.py", "1 / 0");
    assay("run").exits(1).says("no test gave WA", "RTE on 1.in");
    assertThat(rows("submissions.csv", "submission", "as_expected"))
        .contains("wrong_answer/a.py true", "wrong_answer/b.py false", "team-01.py");
  }

  @Test
  void testlibCheckersGivePointsAndTheirFailuresAreNeverWrongAnswers() throws IOException {
    files(
        "input/p",
        "a.in",
        "",
        "a.out",
        "",
        "assay.yaml",
        "checker: check.py\ntest_points: 10\nchecker_time_limit: 0.5\n",
        "check.py",
        "import sys, time\n"
            + "said = open(sys.argv[2]).read().strip()\n"
            + "if said == 'hang': time.sleep(9)\n"
            + "print('points 2.5 so-so', file=sys.stderr)\n"
            + "sys.exit(int(said))");
    for (String name :
        List.of("AC-0", "WA-1", "WA-2", "JE-3", "WA-7", "JE-9", "JE-crash", "JE-hang")) {
      write("input/p/submissions/" + name + ".py", "print('" + name.substring(3) + "')");
    }
    assay("run").exits(3);
    assertVerdictsAsNamed();
    assertThat(submissions("score")).containsEntry("WA-7.py", "25").containsEntry("JE-3.py", "");
    Files.delete(root.resolve("input/p/check.py"));
    assay("run").exits(3).says("the checker check.py is unusable");
    assertThat(rows("submissions.csv", "verdict")).containsOnly("JE");
  }

  @Test
  void markersAreMatchedByNumberAndAnswersThatDoNotFitCountForNobody() throws IOException {
    files(
        "input/p",
        "assay.yaml",
        "cases: {input: {lines: 1}, output: {marker: 'Case #k:'}}",
        "a.in",
        "1\n2\n3\n",
        "a.out",
        "Case #1: 1\nCase #2: 2\nCase #3: 3\n",
        "b.in",
        "1\n",
        "b.out",
        "Case #1: 1\nCase #2: 2\n",
        "submissions/a.py",
        "print('Case #1: 1\\nCase #3: 3')");
    assay("run").exits(1).says("1 surplus answer");
    assertThat(rows("cases.csv", "verdict")).containsExactly("AC", "WA", "AC", "INVALID");
  }

  @Test
  void surplusOutputAfterAnInvalidLastCaseIsWrong() throws IOException {
    files(
        "input/slot-machine",
        "a.in",
        SAMPLE + "1\nA Z A w\n",
        "a.out",
        "A B\n?\n",
        "submissions/a.py",
        "print('A B\\nmore')");
    assay("run").exits(1);
    assertThat(submissions("verdict")).containsEntry("a.py", "WA");
  }

  @Test
  void aFileThatChangesDuringTheRunGivesNoVerdict() throws IOException {
    sumProblem(2);
    write("input/sum/2.out", "3" + " ".repeat(20_000));
    write(
        "input/sum/submissions/a.py",
        "open('" + path("input/sum/2.out") + "', 'w').write('other')\n" + SUM_PY);
    assay("run", "--sandbox", "none", "--jobs", "1").exits(3).says("2.out changed during the run");
    assertThat(rows("tests.csv", "verdict")).containsExactly("AC", "JE");
  }
}
