package dev.assay.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each program is named for the verdict that it should get. All are bounded, even without their
 * guard.
 */
class VerdictTest extends Scenario {
  private static final String SUBMISSIONS = "input/sum/submissions";

  @BeforeEach
  void problem() throws IOException {
    // No program reads past the first line of this input.
    files(
        "input/sum",
        "1.in",
        "1 2\n" + "0\n".repeat(500_000),
        "1.out",
        "3\n",
        "assay.yaml",
        "time_limit: 1\nmemory_limit: 128\noutput_limit: 1\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"c", "cpp"})
  void compiled(String ending) throws IOException {
    String head =
        "#include <signal.h>\n#include <sys/wait.h>\n"
            + "#include <stdio.h>\n"
            + "#include <stdlib.h>\n"
            + "#include <string.h>\n"
            + "#include <time.h>\n"
            + "#include <unistd.h>\n"
            + "int deep(int n) { volatile char pad[100]; pad[0] = 0; return n ? deep(n - 1) +"
            + " pad[0] : 3; }\n"
            + "void fill(size_t mib) { volatile char *p = (char *) malloc(mib << 20); for (size_t i"
            + " = 0; i < mib << 20; i += 4096) p[i] = 1; }\n";
    String[] bodies = {
      "AC-plain",
      "puts(\"3\");",
      "AC-deep",
      "printf(\"%d\", deep(500000));",
      "WA-four",
      "puts(\"4\");",
      "AC-shared-after-fork",
      "fill(80); for (int i = 0; i < 3; i++) if (!fork()) { usleep(100000); _exit(0); }"
          + " usleep(150000); puts(\"3\");",
      "TLE-spin",
      "while (clock() < 9 * CLOCKS_PER_SEC) {}",
      "TLE-sleep",
      "puts(\"3\"); fflush(stdout); sleep(9);",
      "TLE-nap",
      "usleep(1600000); puts(\"3\");",
      "TLE-forgotten-children",
      "signal(SIGCHLD, SIG_IGN); for (int i = 0; i < 12; i++) { if (!fork()) { while (clock() <"
          + " CLOCKS_PER_SEC / 8) {} _exit(0); } if (i % 2) wait(0); } puts(\"3\");",
      "MLE-one",
      "fill(300); puts(\"3\");",
      "MLE-children",
      "for (int i = 0; i < 4; i++) if (!fork()) { fill(50); sleep(2); _exit(0); } sleep(1);"
          + " puts(\"3\");",
      "OLE-spaces",
      "puts(\"3\"); for (int i = 0; i < 9000000; i++) putchar(' ');",
      "OLE-stderr",
      "puts(\"3\"); for (int i = 0; i < 9000; i++) fprintf(stderr, \"%999d\", i);",
      "RTE-status",
      "puts(\"3\"); return 7;",
      "RTE-abort",
      "abort();",
      "CE-syntax",
      "puts(\"3\") \u00E9"
    };
    for (int i = 0; i < bodies.length; i += 2) {
      write(
          SUBMISSIONS + "/" + bodies[i] + "." + ending,
          (head + "int main(void) { " + bodies[i + 1] + " }\n").getBytes(ISO_8859_1));
    }
    files(
        SUBMISSIONS + "/AC-folder",
        "main." + ending,
        "#include <stdio.h>\nint three(void);\nint main(void) { printf(\"%d\", three()); }",
        "lib/-x." + ending,
        "int three(void) { return 3; }");
    assay("run").exits(0);
    assertVerdictsAsNamed();
    assertThat(submissions("message").get("CE-syntax." + ending)).contains("error");
    assertThat(rows("tests.csv", "submission", "message"))
        .anyMatch(row -> row.matches("TLE-sleep.* wall .*"))
        .anyMatch(row -> row.matches("TLE-spin.* CPU .*"));
    assertThat(rows("tests.csv", "submission", "memory_kib"))
        .anyMatch(row -> row.matches("AC-shared\\S* (8[2-9]|9\\d)\\d{3}"));
  }

  @Test
  void pagesSharedWithChildrenThatComeAndGoCountOnce() throws IOException {
    sumProblem(10);
    write(
        SUBMISSIONS + "/AC-a.c",
        """
        #include <stdio.h>
        #include <stdlib.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int main(void) {
          volatile char *pages = malloc(100 << 20);
          for (int i = 0; i < 100 << 20; i += 4096) pages[i] = 1;
          for (int round = 0; round < 5; round++) {
            for (int i = 0; i < 4; i++) if (!fork()) usleep(12000), _exit(0);
            while (wait(0) > 0) continue;
          }
          int a, b;
          scanf("%d %d", &a, &b);
          printf("%d", a + b);
        }
        """);
    assay("run", "--time-limit", "5").exits(0);
    assertVerdictsAsNamed();
    assertThat(rows("tests.csv", "memory_kib")).allMatch(kib -> Integer.parseInt(kib) < 105 << 10);
  }

  @Test
  void java() throws IOException {
    String[] bodies = {
      "AC-plain",
      "System.out.println(3);",
      "AC-deep",
      "System.out.println(deep(500000));",
      "AC-array",
      "System.out.println(new byte[126 << 20].length / (33 << 20));",
      "WA-four",
      "System.out.println(4);",
      "TLE-spin",
      "for (long end = System.nanoTime() + 20000000000L; System.nanoTime() < end; ) {}",
      "TLE-sleep",
      "Thread.sleep(9000);",
      "MLE-heap",
      "System.out.println(new long[50000000].length);",
      "OLE-spaces",
      "System.out.print(\"3\" + \" \".repeat(3000000));",
      "OLE-stderr",
      "System.err.print(\" \".repeat(3000000));",
      "RTE-status",
      "System.out.println(3); System.exit(1);",
      "RTE-throws",
      "throw new Error();",
      "CE-type",
      "int x = \"\u00E9\";"
    };
    for (int i = 0; i < bodies.length; i += 2) {
      write(
          SUBMISSIONS + "/" + bodies[i] + ".java",
          "\uFEFFpackage any.where; class Helper {} public class Unrelated { static int deep(int n)"
              + " { return n == 0 ? 3 : deep(n - 1); } public static void main(String[] a) throws"
              + " Exception { "
              + bodies[i + 1]
              + " } }");
    }
    write(SUBMISSIONS + "/CE-no-main.java", "class Library {}");
    assay("run").exits(0);
    assertVerdictsAsNamed();
  }

  @Test
  void python() throws IOException {
    files(
        SUBMISSIONS,
        "AC-plain.py",
        SUM_PY,
        "AC-deep.py",
        "import sys\n"
            + "sys.setrecursionlimit(10**6)\n"
            + "f = lambda n: f(n - 1) if n else 3\n"
            + "print(f(50000))",
        "WA-four.py",
        "print(4)",
        "TLE-spin.py",
        "import time\nwhile time.process_time() < 9: pass",
        "TLE-sleep.py",
        "import time\ntime.sleep(9)",
        "MLE-list.py",
        "x = [0] * 40000000\nprint(3)",
        "MLE-refused.py",
        "bytearray(1 << 50)",
        "MLE-children.py",
        "import os, time\nos.fork()\nos.fork()\nx = b'x' * (50 << 20)\ntime.sleep(1)",
        "OLE-spaces.py",
        "print('3' + ' ' * 3000000)",
        "OLE-stderr.py",
        "import sys\nprint(3)\nsys.stderr.write(' ' * 3000000)",
        "RTE-status.py",
        "print(3)\nexit(1)",
        "RTE-raises.py",
        "1 / 0",
        "CE-syntax.py",
        "print(3",
        "SKIPPED-notes.docx",
        "x",
        "AC-folder/run.py",
        "import lib\nprint(lib.three)",
        "AC-folder/lib.py",
        "three = 3",
        "SKIPPED-mixed/a.py",
        "",
        "SKIPPED-mixed/b.c",
        "");
    write(SUBMISSIONS + "/AC-latin.py", "# caf\u00E9\nprint(3)".getBytes(ISO_8859_1));
    assay("run").exits(0);
    assertVerdictsAsNamed();
    assertThat(submissions("message").get("SKIPPED-notes.docx")).contains("no known language");
  }

  @Test
  void withoutTheSandboxLimitsStillHold() throws IOException {
    files(
        SUBMISSIONS,
        "AC-a.c",
        SUM_C,
        "MLE-a.py",
        "x = [0] * 40000000",
        "OLE-a.py",
        "print(' ' * 3000000)",
        "TLE-a.py",
        "import time\ntime.sleep(9)");
    assay("run", "--sandbox", "none").exits(0);
    assertVerdictsAsNamed();
  }

  @Test
  void aTimeNearTheLimitIsMarkedAndNeverReused() throws IOException {
    String spin =
        "#include <stdio.h>\n"
            + "#include <time.h>\n"
            + "int main(void) { while (clock() < %s * CLOCKS_PER_SEC) {} puts(\"3\"); }";
    files(
        SUBMISSIONS,
        "AC-near.c",
        spin.replace("%s", "0.93"),
        "TLE-near.c",
        spin.replace("%s", "1.05"),
        "TLE-far.c",
        spin.replace("%s", "9"));
    assay("run").exits(0);
    assay("run").exits(0);
    assertThat(rows("tests.csv", "submission", "verdict", "close", "cached"))
        .containsExactly(
            "AC-near.c AC true false", "TLE-far.c TLE false true", "TLE-near.c TLE true false");
  }

  @Test
  void usersDeclareLanguagesAndAMissingOrBrokenToolchainIsNotTheContestantsFault()
      throws IOException {
    write(
        "languages.yaml",
        "shell: {extensions: [.sh], tool: sh, version: [], run: '{tool} {dir}/{main}', main:"
            + " main.sh}\n"
            + "python2: {tool: no-such-python}\n"
            + "c: {compile: '{tool} --no-such-flag {files}'}\n");
    files(
        SUBMISSIONS,
        "AC-a.sh",
        "echo 3",
        "JE-old.py",
        "#!/usr/bin/env python2\nprint 3",
        "JE-a.c",
        SUM_C);
    assay("run")
        .exits(3)
        .says("no-such-python is not installed", "cannot build even a trivial program");
    assertVerdictsAsNamed();
    assertThat(submissions("score")).containsEntry("JE-old.py", "");
    assay("doctor").exits(3).says("sandbox: works", "BROKEN", "missing");
  }
}
