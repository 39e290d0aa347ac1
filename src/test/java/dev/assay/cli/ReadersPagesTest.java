package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** What a teacher, a keeper and a judge find first on a run's page. */
class ReadersPagesTest extends RunPageScenario {
  private static final String SUM_SH = "read a b\necho $((a + b))\n";

  private void gradeAClass() throws IOException {
    for (String problem : List.of("sum", "sum2")) {
      files(
          "input/" + problem,
          "small.in",
          "1 2\n",
          "small.out",
          "3\n",
          "negative.in",
          "1 -2\n",
          "negative.out",
          "-1\n");
      for (int student = 1; student <= 30; student++) {
        write(
            "input/%s/submissions/Student %02d.sh".formatted(problem, student),
            student % 10 == 0 ? "echo 3\n" : SUM_SH);
      }
    }
    files(
        "input/sum",
        "overrides.csv",
        "contestant,score,comment\nStudent 10,90,\"close, but no\"\n",
        "submissions/=Student 31.py",
        "import no_such_library\n",
        "submissions/Student 32.py",
        SUM_PY + "input()\n",
        "submissions/Student 33.sh",
        "kill -SEGV $$\n");
    assay("run").exits(0);
    assay("report", "--feedback").exits(0);
    openLatest();
  }

  @Test
  void aTeacherSeesTheSpreadAndSavesDecisionsThatTheNextRunReads() throws Exception {
    gradeAClass();
    assertThat(shown("nav a")).startsWith("Scores", "To decide").doesNotContain("Changes", "Trend");
    assertThat(one("header").getText()).contains("Decide on 2 results").doesNotContain(".csv");
    assertThat(shown("#scores h3").get(1))
        .contains("The median of 30 scores is 100 of 100, and the mean 95. Full score: 27.");
    assertThat(shown(".hardest div").get(0)).startsWith("negative.in").endsWith("6 of 33 fail");
    assertThat(shown(".grid .totals").get(1)).endsWith("2730");
    assertThat(shown(".grid td.score")).contains("90*", "0?");
    assertThat(shown(".reason"))
        .anyMatch(reason -> reason.endsWith("EOFError: EOF when reading a line"))
        .noneMatch(reason -> reason.contains("Traceback"));
    assertThat(
            root.resolve(
                "reports/1/" + URI.create(one("#queue .own").getDomAttribute("href")).getPath()))
        .exists();

    page.executeCdpCommand(
        "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", path("saved")));
    one("#queue li:nth-child(1) .given").sendKeys("42.5");
    one("#queue li:nth-child(1) .comment").sendKeys("a \"library\" / module");
    assertThat(one("#queue output").getText()).isEqualTo("1 left to decide");
    page.navigate().refresh();
    press("#queue li:nth-child(2) .keep");
    assertThat(one("#queue output").getText()).isEqualTo("all decided");
    press("#queue .save button");
    until(() -> Files.exists(root.resolve("saved/overrides.csv")));
    Files.move(
        root.resolve("saved/overrides.csv"),
        root.resolve("input/sum/overrides.csv"),
        StandardCopyOption.REPLACE_EXISTING);
    assay("run")
        .exits(0)
        .says(
            "=Student 31.py: final score 42.5",
            "a \"library\" / module",
            "close, but no",
            "all checks passed");
  }

  @Test
  void theFilterFindsWhatIsWrittenAndLongListsSayHowLongTheyAre() throws Exception {
    gradeAClass();
    assertThat(shown("#scoreboard tbody tr")).hasSize(25);
    press("#scoreboard .more");
    assertThat(shown("#scoreboard tbody tr")).hasSize(33);
    filter("Student 7");
    assertThat(shown(".grid tbody th")).containsExactly("Student 07.sh", "Student 07.sh");
    filter("student 32");
    assertThat(shown("#queue li")).hasSize(1);
    filter("segmentation");
    assertThat(shown("#failures .failure > summary"))
        .hasSize(2)
        .allMatch(line -> line.contains("Student 33"));
    filter("sum2/negative.in");
    assertThat(shown("#failures .failure")).hasSize(3);
    assertThat(shown("#verdicts h3")).singleElement().asString().startsWith("sum2");
  }

  @Test
  void aNightTellsEachCauseAndLeadsToTheHistory() throws Exception {
    sumProblem(2);
    files("input/sum/submissions", "a.sh", SUM_SH, "b.sh", SUM_SH, "c.sh", SUM_SH);
    for (int night = 0; night < 3; night++) {
      assay("nightly").exits(0);
    }
    files("input/sum", "1.out", "7\n", "submissions/c.sh", SUM_SH.replace("+", "*"));
    assay("nightly").exits(1);
    openLatest();
    assertThat(shown("#changes .causes li"))
        .contains(
            "regressed The answer to sum/1.in was edited: 2 programs (2 regressed)",
            "regressed c.sh of sum changed: 1 test (1 regressed)");
    assertThat(shown(".diff ins")).containsExactly("+echo $((a * b))");
    assertThat(one("[rel=prev]").getDomAttribute("href")).isEqualTo("../3/index.html");
    assay("prune", "--keep", "3").exits(0);
    press(".changes tbody tr:first-child td:last-child a");
    until(() -> shown("td.history").equals(List.of("WA", "no failure", "no failure")));
    press("[data-run='2'] a");
    until(() -> page.getTitle().equals("Assay run 2"));
  }

  @Test
  void aMarginIsOfTheTestsOwnLimit() throws IOException {
    files(
        "input/p",
        "assay.yaml",
        "time_limit: 0.1",
        "1.yaml",
        "time_limit: 600",
        "1.in",
        "1\n",
        "1.ans",
        "",
        "submissions/accepted/a.c",
        "#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 5) {} }");
    assay("run").exits(0).says(": 0% of the time limit");
  }

  @Test
  void aJudgeSeesMarginsAndNoScoreOfSkippedTests() throws Exception {
    files(
        "p",
        "problem.yaml",
        "limits: {time_limit: 0.3}\n",
        "data/secret/1.in",
        "1 2" + " 123456".repeat(2000) + "\n",
        "data/secret/1.ans",
        "3\n",
        "data/secret/2.in",
        "2 2\n",
        "data/secret/2.ans",
        "4\n",
        "submissions/accepted/a.sh",
        "read a b rest; echo $((a + b))\n",
        "submissions/accepted/bad.sh",
        "echo 4\n",
        "submissions/time_limit_exceeded/slow.sh",
        "echo 3; timeout 5 sh -c 'while :; do :; done'\n");
    assay("run", "p", "--fail-fast").exits(1);
    openLatest();
    assertThat(one(".lead").getText()).startsWith("2 of 3 jury programs are as expected.");
    assertThat(shown(".grid td.score")).containsExactly("100", "\u2013", "\u2013");
    assertThat(one("#times").getText())
        .contains("The slowest accepted program takes", "0.3 s", "of limit");
    assertThat(page.findElements(By.cssSelector(".failure")).get(1).getText())
        .contains("of CPU time", "123456 ...\n(the start of 14,004 bytes)")
        .doesNotContain("Expected");
    press("#attention li a");
    until(() -> shown(":target > summary b").contains("accepted/bad.sh"));
    assertThat(
            root.resolve("reports/1")
                .resolve(one(":target p.soft a").getDomAttribute("href"))
                .normalize())
        .isEqualTo(root.resolve("p/data/secret/1.in"));
  }
}
