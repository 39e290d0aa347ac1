package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ThreadExceptionTest extends Scenario {
  @Test
  void failedCasesShowTheExceptionThatEndedAThread() throws IOException {
    files(
        "input/p",
        "assay.yaml",
        "cases: {input: {lines: 1}}",
        "1.in",
        "1\n2\n",
        "1.out",
        "1\n2\n",
        "submissions/Main.java",
        """
        public class Main {
          public static void main(String[] args) {
            new Thread(() -> { System.out.println(1); System.out.println(2 / args.length); }).start();
          }
        }
        """);
    for (String[] command : new String[][] {{"run"}, {"run", "--per-case"}}) {
      assay(command).exits(0);
      assertThat(rows("cases.csv", "verdict")).containsExactly("AC", "WA");
      assertThat(rows("tests.csv", "message").get(0))
          .containsOnlyOnce("ArithmeticException: / by zero at Main.");
    }
  }
}
