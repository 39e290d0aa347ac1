package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The command runs in a process of its own, whose heap could not hold the outputs. */
class LargeOutputTest extends Scenario {
  private static String printing(String before, int mib, String after) {
    return "import os\nos.write(1, b'%s')\nfor _ in range(%s): os.write(1, b'7' * (1 << 20))\nos.write(1, b'%s')"
        .formatted(before, mib, after);
  }

  @Test
  void aHugeLineFailsOnlyItsOwnCase() throws Exception {
    String limits = "output_limit: 100\ntime_limit: 30\n";
    files(
        "input/declared", "assay.yaml", limits + "cases: {input: {lines: 1}}", "1.in", "1\n2\n3\n");
    files("input/slot-machine", "assay.yaml", limits, "1.in", "1\nA A A w\n".repeat(3));
    for (String problem : new String[] {"declared", "slot-machine"}) {
      files(
          "input/" + problem,
          "1.out",
          "A\nA\nA\n",
          "submissions/a.py",
          printing("A\\n", 90, "\\nA\\n"),
          "submissions/b.py",
          printing("A\\nA\\nA\\n", 90, ""),
          "submissions/c.py",
          "print('A\\nA\\nA')");
    }
    spawn("run", "--jobs", "2").finish().exits(0);
    assertThat(
            rows("cases.csv", "submission", "verdict").stream().filter(row -> row.contains(".py")))
        .containsExactly(
            "a.py AC,a.py WA,a.py AC,b.py AC,b.py AC,b.py WA,c.py AC,c.py AC,c.py AC,"
                .repeat(2)
                .split(",", 0));
  }

  @Test
  void aHugeAnswerIsComparedInEveryMode() throws Exception {
    Path answer = sevens(48);
    for (String mode : new String[] {"tokens", "lines", "exact"}) {
      files(
          "input/" + mode,
          "assay.yaml",
          "time_limit: 30\ncompare: " + mode,
          "1.in",
          "1\n",
          "submissions/AC-" + mode + ".py",
          printing("", 48, ""),
          "submissions/WA-" + mode + ".py",
          printing("", 47, "8"));
      Files.createLink(root.resolve("input/" + mode + "/1.out"), answer);
    }
    List<String> command = command("run", "--jobs", "2");
    command.set(command.indexOf("-Xmx256m"), "-Xmx48m");
    spawn(root, Map.of(), command).finish().exits(0);
    assertVerdictsAsNamed();
  }

  private Path sevens(int mib) throws IOException {
    byte[] block = new byte[1 << 20];
    Arrays.fill(block, (byte) '7');
    Path file = root.resolve("sevens");
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int i = 0; i < mib; i++) {
        out.write(block);
      }
    }
    return file;
  }
}
