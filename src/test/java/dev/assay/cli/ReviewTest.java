package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.io.Folders;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;

/** What a teacher should look at before the grades go out. */
class ReviewTest extends Scenario {
  private static final String WORK = "input/sum/submissions";
  private static final String LOOP =
      """
      numbers = [int(word) for word in input().split()]
      total = 0
      for number in numbers:
          if number != 0:
              total = total + number
      print(total)
      """;

  @Test
  void rightOutputInAnOddFormIsListedAlsoFromTheCache() throws IOException {
    sumProblem(2);
    write("input/sum/assay.yaml", "time_limit: 0.3\n");
    files(
        WORK,
        "AC-copy.py",
        "# mine\n" + LOOP.replace("total", "t"),
        "AC-loop.py",
        LOOP,
        "RTE-buffered.c",
        "#include <stdlib.h>\n" + SUM_C.replace("b); }", "b); abort(); }"),
        "RTE-once.py",
        "a, b = map(int, input().split())\nprint(a + b)\n1 / (a - 1)",
        "RTE-wrong.py",
        "print(0)\n1 / 0",
        "TLE-key.c",
        SUM_C.replace("b); }", "b); while (getchar() != 'q'); }"),
        "WA-lucky.py",
        "print('Sum:', 2)",
        "WA-prompt.py",
        "print('Two numbers? ', end='')\n" + SUM_PY,
        "WA-wrong.py",
        "print('Sum:', 7)");
    for (int run = 0; run < 2; run++) {
      assay("run").exits(0).says("AC-copy.py: the same program as AC-loop.py");
      assertVerdictsAsNamed();
      assertThat(rows("review.csv", "submission", "reason"))
          .containsExactly(
              "AC-copy.py same_program",
              "AC-loop.py same_program",
              "RTE-buffered.c crashed",
              "RTE-once.py crashed",
              "TLE-key.c waited",
              "WA-lucky.py odd_output",
              "WA-prompt.py odd_output");
      assertThat(rows("causes.csv", "symptom", "submissions"))
          .contains("right output but for prompts or labels WA-prompt.py");
    }
    assertThat(rows("tests.csv", "submission", "cached")).contains("RTE-buffered.c true");
    assertThat(read("reports/latest/index.html")).contains("right output, then a crash, on 1 of 2");
  }

  @Test
  void jplagGetsEachContestantsOwnFilesAndADriverIsNoLead() throws IOException {
    sumProblem(1);
    write("input/sum/include/driver.py", "import part\n" + LOOP);
    files(
        WORK,
        "team-01/part.py",
        "x = 1",
        "team-01/lib/more.py",
        "y = 2",
        "team-02/part.py",
        "x = 1",
        "team-03/part.py",
        "x = 1");
    assay("run").exits(0);
    assertThat(rows("review.csv", "reason")).isEmpty();
    String[] export = {"export", "--format", "jplag", "--out", path("jplag")};
    assay(ArrayUtils.addAll(export, "--roster", "a.csv")).exits(2).says("takes only --out");
    assay(export).exits(0).says("3 contestants", "-l python3");
    assertThat(read("jplag/team-01/lib/more.py")).isEqualTo("y = 2");
    assertThat(root.resolve("jplag/team-02").toFile().list()).containsExactly("part.py");
    assay(export).exits(2).says("is not a new or empty folder");
  }

  @Test
  void aPromptIsFoundInAFileOfCases() throws IOException {
    files("input/slot-machine", "a.in", SAMPLE, "a.out", "A B\n");
    files(
        "input/slot-machine/submissions",
        "odd.py",
        "print('States: A B')",
        "wrong.py",
        "print('States: A')");
    assay("run").exits(0);
    assertThat(rows("review.csv", "submission", "reason")).containsExactly("odd.py odd_output");
  }

  @Test
  void aLuckyWrongProgramIsNotCountedWithTheRightOnes() throws IOException {
    sumProblem(3);
    String prompting = "print('Two numbers? ', end='')\n" + SUM_PY;
    files(WORK, "a.py", prompting, "b.py", prompting, "c.py", prompting, "d.py", prompting);
    files(WORK, "lucky.py", "print('Sum:', 2)");
    assay("run").exits(0).says("sum: 4 of 5 fail 1.in: WA");
  }

  @Test
  void failuresAreGroupedAndABadTestIsPointedOut() throws IOException {
    sumProblem(3);
    write("input/sum/3.out", "9\n");
    files(WORK, "a.py", SUM_PY, "b.py", SUM_PY, "d.py", "[][0]", "e.py", "\n()[1]");
    assertThat(assay("run").exits(0).all()).doesNotContain("Nearly everyone");
    files(WORK, "c.py", SUM_PY);
    assay("run").exits(0).says("Nearly everyone fails", "sum: 3 of 5 fail 3.in: WA");
    for (String name : List.of("f.py", "g.py", "h.py", "i.py", "j.py")) {
      files(WORK, name, SUM_PY);
    }
    assay("run")
        .exits(0)
        .says("Nearly everyone fails", "sum: 8 of 10 fail 3.in: WA", "IndexError (d.py, e.py)");
    Folders.delete(root.resolve("reports/3"));
    assay("report").exits(0);
    assertThat(rows("causes.csv", "kind", "tests", "submissions"))
        .containsExactly(
            "common_test 3.in a.py, b.py, c.py, f.py, g.py, h.py, i.py, j.py",
            "group 3.in a.py, b.py, c.py, f.py, g.py, h.py, i.py, j.py",
            "group 1.in, 2.in, 3.in d.py, e.py");
    assertThat(read("reports/latest/index.html")).contains("sum: 2 of 10 fail 1.in, 2.in, 3.in");
    write("input/sum/3.out", "4\n");
    assertThat(assay("run").exits(0).all()).doesNotContain("Nearly everyone");
  }
}
