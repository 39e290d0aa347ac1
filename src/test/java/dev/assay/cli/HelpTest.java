package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class HelpTest {
  private static final Path EXPECTED = Path.of("src/test/resources/dev/assay/cli/help.txt");

  /** After a deliberate change, copy target/help.txt over the expected file. */
  @Test
  void everyHelpTextIsAsReviewed() throws IOException {
    StringBuilder all = new StringBuilder(Scenario.execute("", "--help").exits(0).out());
    for (String command : Main.COMMANDS) {
      all.append('\n').append(Scenario.execute("", command, "--help").exits(0).out());
    }
    Path actual = Files.writeString(Path.of("target/help.txt"), all);
    assertThat(all).doesNotContain("${", "%n", "null");
    assertThat(actual).hasSameTextualContentAs(EXPECTED, UTF_8);
  }

  @Test
  void theShortOptionsWork() {
    Scenario.execute("", "-h").exits(0).says("Usage: assay [-hV]");
    assertThat(Scenario.execute("", "-V").exits(0).out()).startsWith("assay ");
  }
}
