package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ManyFilesTest extends Scenario {
  @Test
  void testsThatAreDividedAgainGetTheirOwnVerdicts() throws IOException {
    for (int i = 1; i <= 10_050; i++) {
      write("input/sync-code/" + i + ".in", "2\nA 0\nB 10" + Integer.toBinaryString(i) + "\n");
      write("input/sync-code/" + i + ".ans", i == 10_040 ? "A\n" : "B\n");
    }
    assay("run").exits(1);
    assertThat(rows("tests.csv", "file", "verdict"))
        .hasSize(10_050)
        .filteredOn(row -> !row.endsWith(" AC"))
        .containsExactly("10040.in WA");
  }
}
