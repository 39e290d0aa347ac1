package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.io.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The fixture is the database that release 1 wrote for two runs, with its reports of the second.
 */
class UpgradeTest extends Scenario {
  private static final Path FIXTURE = Path.of("src/test/resources/dev/assay/cli/release-1");

  private byte[] old;

  @BeforeEach
  void restoreOldWorkspace() throws IOException {
    Folders.delete(root.resolve(".assay"));
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(FIXTURE.resolve("assay.mv.db.gz")))) {
      old = in.readAllBytes();
    }
    write(".assay/assay.mv.db", old);
    write(".assay/lock", Files.readAllBytes(FIXTURE.resolve("lock")));
  }

  /** Later versions may add columns at the end. */
  private void assertReportsAsReleased() throws IOException {
    assay("report", "2").exits(0);
    assertThat(Folders.list(FIXTURE.resolve("reports"))).hasSize(7);
    for (Path released : Folders.list(FIXTURE.resolve("reports"))) {
      String text = read("reports/2/" + Folders.name(released));
      if (Folders.name(released).endsWith(".xml")) {
        assertThat(text).isEqualTo(Files.readString(released));
        continue;
      }
      List<List<String>> expected = cells(Files.readString(released));
      int columns = expected.get(0).size();
      assertThat(cells(text)).map(row -> row.subList(0, columns)).isEqualTo(expected);
    }
    assay("diff", "baseline", "2").exits(1).says("2 regressed");
  }

  private static List<List<String>> cells(String csv) throws IOException {
    try (CSVParser parser =
        CSVParser.parse(csv, CSVFormat.RFC4180.builder().setDelimiter(';').get())) {
      return parser.stream().map(CSVRecord::toList).toList();
    }
  }

  @Test
  void readingLeavesTheOldFileAsItIs() throws IOException {
    assertReportsAsReleased();
    assertThat(root.resolve(".assay/assay.mv.db")).hasBinaryContent(old);
  }

  @Test
  void aNewRunUpgradesItAndIsComparedWithTheOldBaseline() throws IOException {
    sumProblem(2);
    write("input/sum/submissions/team-01.py", "print(2)");
    assay("run", "sum").exits(0).says("Run 3", "since run 1: 1 regressed");
    assertThat(Files.readAllBytes(root.resolve(".assay/assay.mv.db"))).isNotEqualTo(old);
    assertReportsAsReleased();
  }

  @Test
  void aKillDuringTheUpgradeLosesNothing() throws Exception {
    int killedMidway = 0;
    for (int delayMillis : List.of(0, 20, 60, 150)) {
      restoreOldWorkspace();
      Process victim = spawn("baseline", "1").process();
      while (victim.isAlive() && Folders.list(root.resolve(".assay/tmp")).isEmpty()) {
        Thread.sleep(1);
      }
      Thread.sleep(delayMillis);
      victim.destroyForcibly().waitFor();
      killedMidway +=
          Arrays.equals(old, Files.readAllBytes(root.resolve(".assay/assay.mv.db"))) ? 1 : 0;
      assay("baseline", "1").exits(0);
      assertReportsAsReleased();
    }
    assertThat(killedMidway).isPositive();
  }
}
