package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class NightlyTest extends Scenario {
  private void assertReportsComeAgainTheSame(int run) throws IOException {
    String folder = "reports/" + run + "/";
    String before =
        read(folder + "index.html") + read(folder + "junit.xml") + read(folder + "changes.csv");
    assay("report", Integer.toString(run)).exits(0);
    assertThat(
            read(folder + "index.html") + read(folder + "junit.xml") + read(folder + "changes.csv"))
        .isEqualTo(before);
  }

  @Test
  void aFailedCheckIsNewOnceAndThenKnown() throws IOException {
    sumProblem(1);
    files("input/sum", "assay.yaml", "solver: solver.c", "solver.c", "?");
    String hook = "echo >> '" + path("told") + "'";
    assay("run").exits(1);
    assay("nightly", "--on-regression", hook).exits(1).says("checks failed", "(reference): CE");
    assertThat(read("reports/2/junit.xml")).contains("<failure").doesNotContain("<skipped");
    assay("nightly", "--on-regression", hook).exits(0).says("as reported before: 2 checks");
    assertThat(read("reports/3/junit.xml"))
        .contains("<skipped message=\"reported before: ")
        .doesNotContain("<failure");
    assertThat(read("reports/3/index.html"))
        .contains("nothing new failed", ">reported before</b> <a href=")
        .doesNotContain("all checks passed");
    assertThat(read("told")).isEqualTo(path("reports/2") + "\n");
    assertThat(assay("nightly", "--quiet").exits(0).all()).isEmpty();
    assertReportsComeAgainTheSame(2);
    assertReportsComeAgainTheSame(3);
  }

  @Test
  void aTestThatIsRenamedAndBrokenFailsOneNightAndItsReports() throws IOException {
    sumProblem(1);
    write("input/sum/submissions/a.py", SUM_PY);
    assay("nightly").exits(0);
    Files.move(root.resolve("input/sum/1.in"), root.resolve("input/sum/one.in"));
    Files.move(root.resolve("input/sum/1.out"), root.resolve("input/sum/one.out"));
    write("input/sum/submissions/a.py", "print(0)");
    String line = "a.py: 1 new regression\n  one.in case 1: AC -> WA (program)";
    assay("nightly").exits(1).says(line);
    assertThat(read("reports/2/junit.xml")).contains("failures=\"1\"", "a.py regressed");
    assertThat(read("reports/2/index.html")).contains(">failed<", "a.py: 1 new regression");
    assay("nightly").exits(0);
    assertReportsComeAgainTheSame(2);
  }

  @Test
  void eachProblemIsComparedWithTheLastRunThatHadIt() throws IOException {
    twoProblems();
    assay("run").exits(0);
    assay("nightly", "slot-machine").exits(0);
    write("input/sum/submissions/a.py", "print(0)");
    String since = "since run 2 (run 1 for sum)";
    assay("nightly", "--keep", "1").exits(1).says("1 new regression", since + ": 1 regressed");
    assertThat(rows("changes.csv", "change", "problem")).containsExactly("regressed sum");
    String changes = read("reports/3/changes.csv");
    assay("report").exits(0);
    assertThat(read("reports/3/changes.csv")).isEqualTo(changes);
    assertThat(read("reports/3/index.html")).contains(since);
  }
}
