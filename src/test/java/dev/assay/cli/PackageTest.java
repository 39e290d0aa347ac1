package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;

class PackageTest extends Scenario {
  private static final String MODERN = "problem_format_version: 2025-09\n";
  private static final String ECHO = "print(input())";

  /** Tests whose answer is their input, given as names and texts in turn. */
  private void tests(String problem, String... namesAndTexts) throws IOException {
    for (int i = 0; i < namesAndTexts.length; i += 2) {
      files(
          problem + "/data",
          namesAndTexts[i] + ".in",
          namesAndTexts[i + 1] + "\n",
          namesAndTexts[i] + ".ans",
          namesAndTexts[i + 1] + "\n");
    }
  }

  private static String failsOn(String input) {
    return "x = input()\nprint('no' if x == '" + input + "' else x)";
  }

  @Test
  void aLegacyPackageKeepsItsOrderBytesFlagsAndIncludes() throws IOException {
    tests("p", "secret/10", "1.0", "secret/2", "1.0", "sample/1", "1.0");
    files(
        "p",
        "problem.yaml",
        "validator_flags: case_sensitive\nlimits: {time_multiplier: 3}\n",
        "data/secret/testdata.yaml",
        "output_validator_flags: float_tolerance 0.1",
        "data/secret/crlf.in",
        "\r\n",
        "data/secret/crlf.ans",
        "2",
        "include/python3/lib.py",
        "import sys\nraw = sys.stdin.buffer.read()",
        "submissions/accepted/a.py",
        "import lib\nprint(2 if lib.raw == b'\\r\\n' else '1.0')",
        "submissions/wrong_answer/b.py",
        "import lib\nprint(1.05)",
        "submissions/accepted/a.exe",
        "\0",
        "submissions/unheard_of/c.py",
        ECHO);
    Files.createSymbolicLink(root.resolve("p/data/secret/link.in"), Path.of("../sample/1.in"));
    Files.createSymbolicLink(root.resolve("p/data/secret/link.ans"), Path.of("../sample/1.ans"));
    assay("run", "p")
        .exits(0)
        .says(
            "from the accepted programs: 3 times",
            "a.exe is a compiled file",
            "no folder 'unheard_of'");
    assertThat(rows("tests.csv", "file", "verdict"))
        .endsWith(
            "data/sample/1.in WA",
            "data/secret/10.in AC",
            "data/secret/2.in AC",
            "data/secret/crlf.in WA",
            "data/secret/link.in AC");
    write("p/.timelimit", "2.5\n");
    assay("run", "p").exits(0).says("time limit 2.5 s, from .timelimit");
    assay("run", "p", "--time-limit", "4").exits(0).says("time limit 4 s, from --time-limit");
  }

  @Test
  void legacyScoresFollowTheGraders() throws IOException {
    tests(
        "p",
        "sample/1",
        "s",
        "secret/a/1",
        "a1",
        "secret/a/2",
        "a2",
        "secret/b/1",
        "b1",
        "secret/b/2",
        "b2");
    files(
        "p",
        "problem.yaml",
        "type: scoring\n",
        "data/testdata.yaml",
        "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample",
        "data/secret/testdata.yaml",
        "grader_flags: first_error accept_if_any_accepted",
        "data/secret/a/testdata.yaml",
        "on_reject: break\naccept_score: 30\ngrader_flags: min",
        "data/secret/b/testdata.yaml",
        "grading: custom\ngrader_flags: 35",
        "graders/g.py",
        "import sys\n"
            + "n = sys.stdin.read().count('AC')\n"
            + "print('AC' if n else 'WA', n * int(sys.argv[1]))",
        "submissions/accepted/a.py",
        failsOn("s"),
        "submissions/partially_accepted/a.py",
        failsOn("a2"),
        "submissions/partially_accepted/b.py",
        failsOn("b1"),
        "submissions/wrong_answer/a.py",
        "print(0)");
    assay("run", "p").exits(0);
    assertThat(rows("submissions.csv", "verdict", "score", "max_score"))
        .containsExactly("AC 100 100", "AC 70 100", "AC 65 100", "WA 0 100");
    write("p/submissions/partially_accepted/c.py", ECHO);
    write("p/submissions/accepted/b.py", failsOn("a2"));
    assay("run", "p")
        .exits(1)
        .says("it has the best score", "not as accepted/ requires: WA on data/secret/a/2.in");
    write("p/graders/g.py", "print('fine')");
    assay("run", "p").exits(3).says("the grader printed 'fine'");
  }

  @Test
  void modernScoresFollowTheGroupsAndSubmissionsYaml() throws IOException {
    tests(
        "p",
        "sample/1",
        "s",
        "secret/a/1",
        "a1",
        "secret/a/2",
        "a2",
        "secret/b/1",
        "b1",
        "secret/b/2",
        "b2",
        "secret/c/1",
        "half");
    files(
        "p",
        "problem.yaml",
        MODERN + "type: scoring\nconstants: {factor: 0.5}\nlimits: {time_limit: 3}",
        "data/secret/a/test_group.yaml",
        "max_score: 20",
        "data/secret/b/test_group.yaml",
        "max_score: 40\nscore_aggregation: sum\nrequire_pass: secret/a",
        "data/secret/c/test_group.yaml",
        "max_score: 40\nscore_aggregation: min",
        "output_validator/build",
        "#!/bin/sh\ncp check run",
        "output_validator/check",
        "#!/bin/sh\n"
            + "read said\n"
            + "[ \"$said\" = \"$(cat $2)\" ] || { echo \"not $said\" > $3/judgemessage.txt; exit"
            + " 43; }\n"
            + "[ $said != half ] || echo {{factor}} > $3/score_multiplier.txt\n"
            + "exit 42",
        "submissions/accepted/a.py",
        ECHO,
        "submissions/some/a.py",
        failsOn("a1"),
        "submissions/some/b.py",
        failsOn("b1"),
        "submissions/submissions.yaml",
        "some/*:\n"
            + "  message: not no\n"
            + "some/{b,c}.py:\n"
            + "  score: [55, 65]\n"
            + "  secret/a: {permitted: [AC], score: 20}\n"
            + "  secret/b/*: {required: [WA]}\n");
    assay("run", "p").exits(0).says("from problem.yaml");
    assertThat(rows("submissions.csv", "score", "as_expected"))
        .containsExactly("80 true", "20 true", "60 true");
    write("p/submissions/some/c.py", failsOn("a2"));
    assay("run", "p").exits(1).says("some/c.py", "its score is 20");
    write("p/data/secret/c/test_group.yaml", "max_score: 40");
    assay("run", "p").exits(3).says("a score in a pass-fail group");
  }

  @Test
  void modernTestsBringArgumentsAndFiles() throws IOException {
    tests("p", "secret/1", "x y");
    files(
        "p",
        "problem.yaml",
        "problem_format_version: 2023-07-draft\n",
        "data/secret/1.yaml",
        "args: [x]",
        "data/secret/1.files/extra.txt",
        "y",
        "submissions/accepted/a.py",
        "import sys\nprint(sys.argv[1], open('extra.txt').read())",
        "data/invalid_input/1.in",
        "x y\n",
        "input_validators/v.py",
        "exit(42)");
    assay("run", "p").exits(0);
    assay("validate", "p").exits(1).says("no validator rejects it");
  }

  @Test
  void aTestsFolderTakesThePlaceOfTheProgramsOwn() throws IOException {
    tests("p", "secret/1", "y");
    files(
        "p",
        "problem.yaml",
        "problem_format_version: 2023-07-draft\n",
        "data/secret/1.files/words/extra.txt",
        "y",
        "submissions/accepted/a/main.py",
        "print(open('words/extra.txt').read())",
        "submissions/accepted/a/words/extra.txt",
        "own");
    assay("run", "p").exits(0);
    assertThat(rows("tests.csv", "verdict")).containsExactly("AC");
  }

  @Test
  void aDialogueGetsTheRightVerdictWhicheverSideEndsFirst() throws IOException {
    tests("p", "secret/1", "5");
    files(
        "p",
        "problem.yaml",
        "validation: custom interactive\nlimits: {time_limit: 0.3, validation_time: 1}",
        "output_validators/v.py",
        """
        import os, sys, time
        print('go', flush=True)
        said = sys.stdin.readline().strip()
        if said == 'crash': os.abort()
        if said == 'hang': time.sleep(30)
        if said == 'flood': print('x' * 1000000, flush=True)
        if said == 'close':
            os.close(1)
            said = sys.stdin.readline().strip()
        os._exit(42 if said in ('5', 'flood') else 43)
        """);
    files(
        "s",
        "AC-plain.py",
        "input()\nprint(5)",
        "AC-unread.py",
        "print('flood')",
        "AC-after-close.py",
        "import sys\nprint('close', flush=True)\nsys.stdin.read()\nprint(5)",
        "WA-then-eof.py",
        "input()\nprint(4)\ninput()",
        "WA-then-sleep.py",
        "import time\nprint(4, flush=True)\ntime.sleep(30)",
        "WA-silent.py",
        "",
        "RTE-first.py",
        "import os, time\nos.close(1)\ntime.sleep(0.2)\nos.abort()",
        "RTE-after.py",
        "print(5, flush=True)\n1 / 0",
        "TLE-deadlock.py",
        "input()\ninput()",
        "JE-crash.py",
        "print('crash')",
        "JE-hang.py",
        "print('hang')");
    assay("run", "p", "--submissions", path("s")).exits(3);
    assertVerdictsAsNamed();
  }

  @Test
  void passesShareOnlyTheCheckersFeedback() throws IOException {
    tests("p", "secret/1", "1");
    files(
        "p",
        "problem.yaml",
        MODERN + "type: multi-pass\nlimits: {validation_passes: 3, time_limit: 2}",
        "output_validator/v.py",
        """
        import sys
        n, said = int(open(sys.argv[1]).read()), input()
        print('pass', n, file=open(sys.argv[3] + 'judgemessage.txt', 'a'))
        if said == 'no': sys.exit(43)
        if n < 3 or said == 'more': print(n + 1, file=open(sys.argv[3] + 'nextpass.in', 'w'))
        sys.exit(42)
        """);
    files(
        "s",
        "AC-a.py",
        "open('mark', 'x')\n" + ECHO,
        "WA-a.py",
        failsOn("2"),
        "JE-a.py",
        "print('more')",
        "RTE-a.py",
        "assert input() != '3'\nprint(1)");
    assay("run", "p", "--submissions", path("s")).exits(3).says("asked for pass 4");
    assertVerdictsAsNamed();
    assertThat(submissions("message").get("WA-a.py")).endsWith("pass 1\npass 2");
  }

  @Test
  void aBrokenProblemDoesNotStopTheOthers() throws IOException {
    Map<String, String> problems =
        Map.of(
            "good",
            "",
            "yaml",
            "limits: [",
            "flag",
            "validator_flags: float_tolerance",
            "answers",
            MODERN + "type: submit-answer",
            "future",
            "problem_format_version: 2099-01",
            "missing",
            "validation: custom",
            "zero",
            "validation: custom",
            "unbuilt",
            "validation: custom");
    for (Map.Entry<String, String> problem : problems.entrySet()) {
      tests("contest/" + problem.getKey(), "secret/1", "1");
      files(
          "contest/" + problem.getKey(),
          "problem.yaml",
          problem.getValue(),
          "submissions/accepted/a.py",
          ECHO);
    }
    files("contest", "zero/output_validators/v.py", "", "unbuilt/output_validators/v.c", "?");
    assay("run", "contest")
        .exits(3)
        .says(
            "yaml/problem.yaml:1: not valid YAML",
            "needs a number after float_tolerance",
            "'submit-answer' is not supported",
            "2099-01",
            "status 0, not 42 or 43");
    assertThat(rows("submissions.csv", "problem", "verdict"))
        .containsExactly("good AC", "missing JE", "unbuilt JE", "zero JE");
  }

  /** A zipped package with one more entry, which is a link if its text starts with an arrow. */
  private Ran runZipWith(String name, String text) throws IOException {
    Map<String, String> entries =
        Map.of(
            "p/problem.yaml",
            "",
            "p/data/secret/1.in",
            "1\n",
            "p/submissions/accepted/a.py",
            ECHO,
            "other",
            "1\n",
            name,
            text);
    try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(root.resolve("p.zip"))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        ZipArchiveEntry header = new ZipArchiveEntry(entry.getKey());
        header.setUnixMode(entry.getValue().startsWith("->") ? 0120777 : 0100644);
        out.putArchiveEntry(header);
        out.write(entry.getValue().replace("->", "").getBytes(UTF_8));
        out.closeArchiveEntry();
      }
    }
    return assay("run", "p.zip");
  }

  @Test
  void aFaultInAZipIsNamedByItsPlaceInTheZip() throws IOException {
    runZipWith("p/assay.yaml", "\nentyr: a.py")
        .exits(2)
        .says("\np.zip/p/assay.yaml:2: unknown key");
  }

  @Test
  void nothingInAZipLeadsOutsideItsPackage() throws IOException {
    runZipWith("p/data/secret/1.ans", "->1.in").exits(0);
    runZipWith("p/data/secret/1.ans", "->../../../other")
        .exits(2)
        .says("leads outside the package");
    runZipWith("p/data/secret/1.ans", "->" + write("answer", "1\n"))
        .exits(2)
        .says("leads outside the package");
    runZipWith("../../../../planted", "x").exits(2).says("leads outside the zip");
    runZipWith("d/".repeat(40) + "x", "x").exits(2).says("nested more than 32");
    assertThat(root.resolve("planted")).doesNotExist();
    write("p.zip", "not a zip");
    assay("run", "p.zip").exits(2).says("not a zip file");
  }

  @Test
  void anEarlyDraftKeepsItsGradersAndIncludedFilesDoNotStartAProgram() throws IOException {
    tests("p", "secret/1", "1", "secret/2", "2");
    files(
        "p",
        "problem.yaml",
        "problem_format_version: 2023-07-draft\ntype: scoring",
        "data/testdata.yaml",
        "range: 0 10\naccept_score: 5",
        "include/python3/unused.py",
        "",
        "submissions/accepted/a.py",
        ECHO);
    assay("run", "p").exits(0);
    assertThat(rows("submissions.csv", "score", "max_score")).containsExactly("10 10");
  }
}
