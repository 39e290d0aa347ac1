package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.io.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuditTest extends Scenario {
  private static final String GRAMMAR =
      "INT(1, 500, n) NEWLINE REP(n, SPACE) INT(1, 10^9) END NEWLINE";
  private static final String SUM =
      """
      #include <stdio.h>
      int main(void) {
        long long n, x, sum = 0;
        scanf("%lld", &n);
        while (n--) scanf("%lld", &x), sum += x;
        printf("%lld\\n", sum);
      }
      """;

  private void weakProblem() throws IOException {
    files(
        "input/p",
        "assay.yaml",
        "solver: sum.c\ngrammar: g.ctd",
        "g.ctd",
        GRAMMAR,
        "sum.c",
        SUM,
        "1.in",
        "2\n1 5\n",
        "1.out",
        "6\n",
        "2.in",
        "3\n7 7 7\n",
        "2.out",
        "21\n");
  }

  private Ran audit(String... more) {
    return assay(
        Stream.concat(
                Stream.of("audit", "p", "--seconds", "600", "--out", path("reports/latest")),
                Stream.of(more))
            .toArray(String[]::new));
  }

  @Test
  void holesAreProvenAndTheNewTestsCloseThem() throws IOException {
    weakProblem();
    write("input/p/submissions/team-01.c", SUM.replace("sum += x", "sum += x % 1000"));
    write("input/p/submissions/team-02.c", SUM.replace("sum += x", "sum += x == 7 ? 0 : x"));
    write("input/p/submissions/team-03.c", SUM);
    audit()
        .exits(1)
        .says(
            "Hole: sum.c:3: narrower number",
            "+ int n, x, sum = 0;",
            "the greatest of n is 500, and the tests go to 3");
    assertThat(rows("audit.csv", "status", "program", "caught_by"))
        .containsExactly(
            "hole team-01.c", "hole sum.c", "unproven team-03.c", "caught team-02.c 2.in");
    assertThat(rows("audit.csv", "program", "input")).contains("team-01.c 1\n1000");
    assertThat(rows("catches.csv", "test", "alone", "in_subset"))
        .containsExactly("1.in false true", "2.in true true");
    assertThat(read("reports/latest/audit.html"))
        .contains(
            "2 proven faults", "- long long n, x, sum = 0;", "href=\"audit-catches-team-01.in\"");
    List<Path> written = Folders.list(root.resolve("reports/latest"));
    assertThat(written).filteredOn(file -> file.toString().endsWith(".in")).hasSize(50);
    assertThat(root.resolve("input/p/generated")).doesNotExist();

    audit("--add", "--jobs", "1").exits(1);
    assay("validate").exits(0).says("Checked 52 files");
    audit().exits(0).says("The tests reach 4 of 4 bounds");
  }

  @Test
  void whereTwoOfTheJuryDisagreeNeitherIsTrusted() throws IOException {
    weakProblem();
    write("input/p/submissions/accepted/other.c", SUM.replace("sum);", "sum % 2000000000);"));
    audit()
        .exits(1)
        .says(
            "Accepted programs disagree: accepted/other.c differs on leads/audit-against-other.in");
    assertThat(newAnswers())
        .isNotEmpty()
        .allMatch(answer -> Long.parseLong(answer) < 2_000_000_000);
  }

  private List<String> newAnswers() throws IOException {
    return newFiles(".ans");
  }

  private List<String> newFiles(String ending) throws IOException {
    return Folders.listVisible(root.resolve("reports/latest"), name -> name.endsWith(ending))
        .stream()
        .map(file -> Uncheck.apply(Files::readString, file).strip())
        .toList();
  }

  @Test
  void anOutvotedReferenceIsAFaultAndGivesNoAnswers() throws IOException {
    weakProblem();
    files(
        "input/p",
        "sum.c",
        SUM.replace("sum);", "sum == 1 ? -1 : sum);"),
        "submissions/accepted/a.c",
        SUM,
        "submissions/accepted/b.c",
        SUM.replace("sum += x", "sum = x + sum"));
    audit().exits(1).says("Wrong accepted program: sum.c; it fails audit-catches-sum.in");
    assertThat(read("reports/latest/audit-catches-sum.in")).isEqualTo("1\n1\n");
    assertThat(newAnswers()).contains("1").doesNotContain("-1");
  }

  @Test
  void theAnswersOfAProgramThatIsLaterProvenWrongAccuseNobody() throws IOException {
    weakProblem();
    files(
        "input/p",
        "sum.c",
        SUM.replace("sum);", "sum == 1 ? -1 : sum);")
            .replace("while", "if (n == 500) *(volatile int *) 0 = 0; while"),
        "submissions/accepted/a.c",
        SUM);
    audit().exits(1).says("Wrong accepted program: sum.c");
    assertThat(rows("audit.csv", "status", "program", "line"))
        .doesNotContain("disagreement accepted/a.c", "hole accepted/a.c");
    assertThat(newAnswers()).doesNotContain("-1");
  }

  /** The two pairs differ on large sums, as programs do on an input that the statement forbids. */
  @Test
  void provingOneProgramWrongMakesNoMajorityAgainstAnother() throws IOException {
    weakProblem();
    files(
        "input/p",
        "g.ctd",
        "INT(1, 500, n) NEWLINE REP(n, SPACE) INT(1, 9) END NEWLINE",
        "sum.c",
        SUM.replace("sum);", "sum == 1 || sum > 99 ? -1 : sum);"),
        "submissions/accepted/a.c",
        SUM.replace("sum);", "sum > 199 ? -1 : sum);"),
        "submissions/accepted/b.c",
        SUM,
        "submissions/accepted/c.c",
        SUM.replace("sum += x", "sum = x + sum"));
    audit().exits(1).says("Wrong accepted program: sum.c");
    assertThat(rows("audit.csv", "status", "program", "line"))
        .anyMatch(row -> row.startsWith("disagreement"))
        .doesNotContain("hole accepted/a.c");
  }

  @Test
  void threeProgramsDoNotOutvoteTwo() throws IOException {
    weakProblem();
    String other = SUM.replace("sum += x", "sum = x + sum");
    files(
        "input/p/submissions/accepted",
        "a.c",
        other,
        "b.c",
        SUM.replace("sum += x", "sum -= -x"),
        "c.c",
        SUM.replace("sum);", "sum == 1 ? 0 : sum);"),
        "d.c",
        other.replace("sum);", "sum == 1 ? 0 : sum);"));
    audit().exits(1);
    assertThat(rows("audit.csv", "status", "program", "line"))
        .contains("disagreement accepted/c.c", "disagreement accepted/d.c");
  }

  @ParameterizedTest
  @ValueSource(strings = {"assert(n > 1);", "if (n == 1) abort();", "if (n == 1) return 1;"})
  void anInputThatAnAcceptedProgramRefusesAccusesNobodyAndIsNoTest(String check)
      throws IOException {
    weakProblem();
    files(
        "input/p/submissions",
        "accepted/a.c",
        "#include <assert.h>\n#include <stdlib.h>\n" + SUM.replace("while", check + " while"),
        "team-01.c",
        SUM.replace("while", "if (n == 1) n = 0; while"));
    audit().exits(1).says("An accepted program refuses what the validators accept: accepted/a.c");
    assertThat(rows("audit.csv", "status", "program", "new_test"))
        .contains("refusal accepted/a.c leads/audit-against-a")
        .anyMatch(row -> row.startsWith("lead team-01.c leads/"))
        .contains("lead sum.c")
        .noneMatch(row -> row.startsWith("hole"));
    assertThat(newFiles(".in")).isNotEmpty().noneMatch(input -> input.startsWith("1\n"));
  }

  @Test
  void aProofIsNotShrunkToATieThatNoTestHas() throws IOException {
    for (int t = 1; t <= 8; t++) {
      files("input/p", t + ".in", t + " " + (t + 4) + "\n", t + ".ans", "4\n");
    }
    String gap =
        "#include <stdio.h>\n"
            + "int main(void) { int a, b; scanf(\"%%d %%d\", &a, &b); printf(\"%%d\", %s); }";
    files(
        "input/p",
        "assay.yaml",
        "solver: s.c\ngrammar: g.ctd",
        "g.ctd",
        "INT(1, 20, a) SPACE INT(a, 20) NEWLINE",
        "s.c",
        gap.formatted("b - a < 4 ? 9 : b - a"),
        "submissions/accepted/a.c",
        gap.formatted("b - a"),
        "submissions/accepted/b.c",
        gap.formatted("-a + b"));
    audit().exits(1).says("Wrong accepted program: s.c");
    assertThat(read("reports/latest/audit-catches-s.in").strip().split(" ", -1))
        .doesNotHaveDuplicates();
  }

  @Test
  void whereAWrongAcceptedProgramFailsOnlyItsOwnProofIsATest() throws IOException {
    weakProblem();
    files(
        "input/p/submissions",
        "accepted/a.c",
        SUM.replace("while", "if (n == 1) *(volatile int *) 0 = 0; while"),
        "team-01.c",
        SUM.replace("while", "if (n == 1) n = 0; while"));
    audit()
        .exits(1)
        .says(
            "Wrong accepted program: accepted/a.c",
            "Lead: team-01.c",
            "an accepted program fails on it too");
    assertThat(newFiles(".in")).filteredOn(input -> input.startsWith("1\n")).hasSize(1);
  }

  /** The grammar lets a card come twice, and the contestant counts on what the statement says. */
  @Test
  void newInputsKeepToAFirmRuleThatTheValidatorForgets() throws IOException {
    Random random = new Random(1);
    for (int t = 1; t <= 20; t++) {
      String cards =
          random
              .ints(0, 12)
              .distinct()
              .limit(6)
              .mapToObj(card -> (1 + card / 4) + " " + (1 + card % 4) + "\n")
              .collect(Collectors.joining());
      files("input/p", t + ".in", "6\n" + cards, t + ".ans", "6\n");
    }
    String count =
        "#include <stdio.h>\n"
            + "int seen[9][9], n, a, b, count;\n"
            + "int main(void) { scanf(\"%%d\", &n); while (scanf(\"%%d %%d\", &a, &b) == 2) count"
            + " += %s; printf(\"%%d\", count); }";
    files(
        "input/p",
        "assay.yaml",
        "solver: s.c\ngrammar: g.ctd",
        "g.ctd",
        "INT(1, 6, n) NEWLINE REP(n) INT(1, 3) SPACE INT(1, 4) NEWLINE END",
        "s.c",
        count.formatted("1"),
        "submissions/team-01.c",
        count.formatted("!seen[a][b]++"));
    String rule = "do not check what holds in all small tests: no row of a list is there twice";
    audit().says(rule);
    assay("stress", "p", "team-01.c").exits(0).says(rule);
    assertThat(rows("audit.csv", "program", "status")).contains("team-01.c unproven");
    // A problem with many tests gets only those that have a purpose.
    assertThat(rows("new-tests.csv", "test"))
        .isNotEmpty()
        .allMatch(name -> name.matches("audit-(least|greatest|catches)-.*"));

    files("input/p", "twice.in", "2\n1 1\n1 1\n", "twice.ans", "2\n");
    assertThat(audit().out()).doesNotContain("do not check");
  }

  @Test
  void anAcceptedProgramThatIsTooSlowStillVotesOnSmallInputs() throws IOException {
    weakProblem();
    files(
        "input/p",
        "assay.yaml",
        "solver: sum.c\ngrammar: g.ctd\ntime_limit: 0.2",
        "sum.c",
        SUM.replace("sum);", "sum == 1 ? -1 : sum);"),
        "submissions/accepted/a.c",
        SUM,
        "submissions/accepted/slow.c",
        SUM.replace(
            "printf", "for (volatile long i = 0; sum == 21 && i < 5000000000; i++) {} printf"));
    audit().exits(1).says("Wrong accepted program: sum.c", "so it votes only on small inputs");
  }

  @Test
  void numbersThatMustBePrimeAreRaisedToNearTheirBound() throws IOException {
    files(
        "input/p",
        "assay.yaml",
        "solver: s.c\nvalidator: v.c",
        "v.c",
        "#include <stdio.h>\n"
            + "int main(void) { int p; if (scanf(\"%d\", &p) != 1 || p < 2 || p > 1000000) return"
            + " 43; for (int d = 2; d * d <= p; d++) if (p % d == 0) return 43; return 42; }",
        "1.in",
        "941\n",
        "1.ans",
        "941\n",
        "s.c",
        "#include <stdio.h>\nint main(void) { int p; scanf(\"%d\", &p); printf(\"%d\", p); }",
        "submissions/short.c",
        "#include <stdio.h>\n"
            + "int main(void) { int p; scanf(\"%d\", &p); printf(\"%d\", p % 800000); }");
    audit().exits(1).says("Hole: short.c");
  }

  @Test
  void withoutAValidatorOnlyAVoteOfIndependentProgramsIsProof() throws IOException {
    weakProblem();
    files(
        "input/p",
        "assay.yaml",
        "solver: sum.c",
        "submissions/copy.c",
        SUM.replace("sum", "total"),
        "submissions/wrong.c",
        SUM.replace("sum += x", "sum += x == 3 ? 0 : x"));
    audit().exits(0).says("Lead: wrong.c; it fails leads/");
    assay("stress", "p", "wrong.c").exits(0).says("only a lead", "Saved", "leads/wrong.in");
    write("input/p/submissions/other.c", SUM.replace("sum += x", "sum = x + sum"));
    audit().exits(1).says("Hole: wrong.c");
    assertThat(root.resolve("reports/latest/leads/audit-against-wrong.in")).doesNotExist();
    assay("stress", "p", "wrong.c").exits(1).says("Input:\n2\n1 3\n");
    write("input/p/assay.yaml", "");
    audit().exits(2).says("has no reference solver");
  }

  /** Both programs are right if every number occurs twice but one. */
  @Test
  void newInputsKeepToTheRepeatsThatTheTestsShow() throws IOException {
    for (int t = 1; t <= 8; t++) {
      String pairs =
          IntStream.rangeClosed(1, t)
              .mapToObj(i -> " " + (50 - 3 * i) + " " + (50 - 3 * i))
              .collect(Collectors.joining());
      files(
          "input/p",
          t + ".in",
          (2 * t + 1) + "\n" + 11 * t % 23 + pairs + "\n",
          t + ".ans",
          11 * t % 23 + "\n");
    }
    files("input/p", "assay.yaml", "solver: xor.c", "xor.c", SUM.replace("+=", "^="));
    assay("generate", "p").exits(2).says("nothing was written", "'grammar:'");
    write(
        "input/p/submissions/team-01.c",
        "#include <stdio.h>\n"
            + "int c[99];\n"
            + "int main(void) { int n, x; scanf(\"%d\", &n); while (n--) scanf(\"%d\", &x), c[x]++;"
            + " for (x = 0; x < 99; x++) if (c[x] == 1) return !printf(\"%d\", x); }");
    audit().exits(0);
    assertThat(rows("audit.csv", "program", "status")).contains("team-01.c unproven");
    assay("generate", "p").exits(0);
    assay("run", "--reports", path("graded")).exits(0).says("team-01.c    AC  18/18");
  }

  @Test
  void aReferenceThatDiffersFromItselfProvesNothing() throws IOException {
    files(
        "input/p",
        "assay.yaml",
        "solver: ref.py",
        "1.in",
        "5\n",
        "1.ans",
        "10\n",
        "2.in",
        "9\n",
        "2.ans",
        "18\n",
        "ref.py",
        "import os\nn = int(input())\nprint(2 * n if n > 4 else os.urandom(8).hex())",
        "submissions/team-01.py",
        "print(min(2 * int(input()), 15))");
    assay("run", "--shrink").exits(0);
    assertThat(rows("shrunk.csv", "input")).containsExactly("8");
  }

  @Test
  void aSlowProgramIsDrivenPastTheLimit() throws IOException {
    String count =
        "#include <bits/stdc++.h>\n"
            + "int main() { int n, x; %s<int> seen; scanf(\"%%d\", &n); while (n--) scanf(\"%%d\","
            + " &x), seen.insert(x); printf(\"%%zu\", seen.size()); }";
    files(
        "input/p",
        "assay.yaml",
        "solver: set.cpp\ngrammar: g.ctd\ntime_limit: 0.5",
        "g.ctd",
        GRAMMAR.replace("500", "100000"),
        "1.in",
        "2\n1 5\n",
        "1.ans",
        "2\n",
        "set.cpp",
        count.formatted("std::set"),
        "submissions/hash.cpp",
        count.formatted("std::unordered_set"));
    assay("stress", "p", "hash.cpp", "--slowest", "--seconds", "600")
        .exits(1)
        .says("past the limit of 0.5 s", "keys that collide");
    audit().exits(1).says("Hole: hash.cpp", "TLE", "Slowest: set.cpp takes");
  }

  @Test
  void aLaxCheckerIsAFaultAndOneThatAllowsOtherAnswersIsNot() throws IOException {
    String checker =
        "#include <stdio.h>\n"
            + "int main(int c, char **f) { int n, a, b; char rest; FILE *out = fopen(f[2], \"r\");"
            + " fscanf(fopen(f[1], \"r\"), \"%%d\", &n); return !(%s); }";
    files(
        "input/p",
        "assay.yaml",
        "solver: s.c\ngrammar: g.ctd\nchecker: check.c",
        "g.ctd",
        "INT(2, 20) NEWLINE",
        "1.in",
        "5\n",
        "1.ans",
        "1 4\n",
        "s.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"1 %d\", n - 1); }",
        "check.c",
        checker.formatted(
            "fscanf(out, \"%d %d %c\", &a, &b, &rest) == 2 && a > 0 && b > 0 && a < n && a + b"
                + " == n"));
    audit().exits(0).says("Lead: the checker accepts two values in another order");
    write("input/p/check.c", checker.formatted("fscanf(out, \"%d\", &a) == 1 && a > 0 && a < n"));
    audit().exits(1);
    assertThat(rows("checker.csv", "status", "files"))
        .contains("fault checker/cut", "fault checker/padded", "fault checker/absurd");
    assertThat(read("reports/latest/checker/padded.out")).isEqualTo("1 4\nsurplus\n");
  }

  @Test
  void aCheckerIsNotFaultedWhereTheRightOutputEarnsNothing() throws IOException {
    files(
        "input/p",
        "problem.yaml",
        "type: scoring\nvalidation: custom score",
        "input_validators/v.ctd",
        "INT(1, 9) NEWLINE",
        "data/secret/1.in",
        "5\n",
        "data/secret/1.ans",
        "5\n",
        "submissions/accepted/a.sh",
        "cat",
        "output_validators/v.c",
        "#include <stdio.h>\n"
            + "#include <string.h>\n"
            + "char path[999];\n"
            + "int main(int c, char **v) { fputs(\"0\", fopen(strcat(strcpy(path, v[3]),"
            + " \"/score.txt\"), \"w\")); return 42; }");
    audit().exits(0);
    assertThat(rows("checker.csv", "status")).isEmpty();
  }

  @Test
  void aSecondCallRedoesOnlyWhatChanged() throws IOException {
    // Its answer is the time, so one that is worked out again differs.
    files(
        "input/p",
        "assay.yaml",
        "solver: s.c\ngrammar: g.ctd\nfloat_absolute_tolerance: 1e18",
        "g.ctd",
        "INT(1, 5) NEWLINE",
        "1.in",
        "1\n",
        "1.ans",
        "0\n",
        "s.c",
        "#include <stdio.h>\n"
            + "#include <sys/time.h>\n"
            + "int main(void) { struct timeval t; gettimeofday(&t, 0); printf(\"%ld%06ld\","
            + " t.tv_sec, t.tv_usec); }");
    audit().exits(0);
    List<String> first = newAnswers();
    write("input/p/submissions/team-01.c", "int main(void) { return 1; }");
    audit().exits(0).says("1 caught");
    assertThat(newAnswers()).hasSize(4).isEqualTo(first);
    write("input/p/s.c", read("input/p/s.c") + "\n");
    audit().exits(0);
    assertThat(newAnswers()).hasSize(4).doesNotContainAnyElementsOf(first);
  }

  @Test
  void theProblemsOwnGeneratorsGetNewSeedsAndABruteForceAnswers() throws IOException {
    files(
        "input/p",
        "assay.yaml",
        "solver: cat.sh",
        "cat.sh",
        "cat",
        "generators.yaml",
        "data:\n  one: word.sh {seed}",
        "word.sh",
        "echo w$(($1 % 4))",
        "brute.sh",
        "read w; echo $w");
    assay("try", "p", "cat.sh").exits(0);
    write("input/p/submissions/team-01.sh", "sed s/w[0-3]/w0/");
    assay("stress", "p", "team-01.sh", "--reference", "brute.sh", "--shrink-seconds", "0")
        .exits(1)
        .says("got 'w0'");
    audit();
    assertThat(rows("new-tests.csv", "reason"))
        .anyMatch(reason -> reason.startsWith("an input made by 'word "));
  }

  @Test
  void aContestIsAuditedWithItsInteractiveProblem() throws IOException {
    weakProblem();
    files(
        "input/q",
        "assay.yaml",
        "solver: s.c\ngrammar: g.ctd\nchecker: talk.c\nchecker_protocol: interactive",
        "g.ctd",
        "INT(1, 9) NEWLINE",
        "1.in",
        "1\n",
        "1.ans",
        "",
        "s.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }",
        "submissions/one.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); puts(\"1\"); }",
        "talk.c",
        "#include <stdio.h>\n"
            + "int main(int c, char **f) { int n, m = 0; fscanf(fopen(f[1], \"r\"), \"%d\", &n);"
            + " printf(\"%d\\n"
            + "\", n); fflush(stdout); scanf(\"%d\", &m); return 42 + (m != n); }");
    assay("audit", "--seconds", "600", "--out", path("found"))
        .exits(1)
        .says("Hole: sum.c", "Hole: one.c");
    assertThat(read("found/q/audit-catches-one.in")).isEqualTo("2\n");
  }

  @Test
  void boundsHaveTheValidatorsNamesAndValues() throws IOException {
    files(
        "input/p",
        "assay.yaml",
        "solver: s.c\nvalidator: v.c",
        "1.in",
        "3 8\n",
        "1.ans",
        "3\n",
        "2.in",
        "9 12\n",
        "2.ans",
        "9\n",
        "s.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n); }",
        "v.c",
        "#include <assert.h>\n"
            + "#include <stdio.h>\n"
            + "int main(void) { long start, goal; scanf(\"%ld %ld\", &start, &goal); assert(0 <="
            + " start && start <= 10000000); assert(1 <= goal && goal <= 20000000); return 2 *"
            + " start > goal + 9; }");
    audit().exits(0);
    assertThat(rows("bounds.csv", "value", "side", "bound"))
        .contains("start greatest 10000000", "goal greatest 20000000");
  }

  @Test
  void noTestIsWrittenThatTheCheckerWouldFailOn() throws IOException {
    weakProblem();
    files(
        "input/p",
        "assay.yaml",
        "solver: sum.c\ngrammar: g.ctd\nchecker: check.c",
        "check.c",
        """
        #include <stdio.h>
        int main(int count, char **files) {
          long long output = -1, answer;
          fscanf(fopen(files[2], "r"), "%lld", &output);
          fscanf(fopen(files[3], "r"), "%lld", &answer);
          return answer > 99 ? 3 : output != answer;
        }
        """);
    audit()
        .exits(1)
        .says(
            "the reference does not pass with its own output",
            "the checker accepts an output with a surplus word");
    assertThat(Folders.list(root.resolve("reports/latest")))
        .filteredOn(file -> file.toString().endsWith(".ans"))
        .isNotEmpty()
        .allSatisfy(file -> assertThat(Files.readString(file)).matches("\\d\\d?\n"));
  }

  @Test
  void aValidatorThatCannotBeRunIsNotPassedOver() throws IOException {
    weakProblem();
    files(
        "input/p",
        "assay.yaml",
        "solver: sum.c\ngrammar: g.ctd\nvalidator: check",
        "check/a.c",
        "int main(void) {}",
        "check/b.py",
        "pass");

    audit().exits(2).says("check cannot be run: it mixes languages");
  }

  @Test
  void testsForAGroupKeepToItsRulesAndTheReportsStayOutside() throws IOException {
    files(
        "input/p",
        "problem.yaml",
        "type: scoring",
        "submissions/accepted/a.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n); }",
        "input_validators/v.ctd",
        "INT(1, 99) NEWLINE",
        "input_validators/most.c",
        "#include <stdio.h>\n"
            + "#include <stdlib.h>\n"
            + "int main(int c, char **v) { int n; scanf(\"%d\", &n); return 42 + (n > atoi(v[1]));"
            + " }",
        "data/secret/g1/testdata.yaml",
        "input_validator_flags: '9'",
        "data/secret/g1/1.in",
        "5\n",
        "data/secret/g1/1.ans",
        "5\n",
        "data/secret/g2/testdata.yaml",
        "input_validator_flags: '99'",
        "data/secret/g2/1.in",
        "50\n",
        "data/secret/g2/1.ans",
        "50\n");

    assay("audit", "p", "--seconds", "600", "--add", "--out", path("input/p/data/secret/g1"))
        .exits(0);

    assertThat(root.resolve("reports/audit/p/audit.html")).exists();
    assertThat(Folders.list(root.resolve("input/p/data/secret/g1")))
        .map(Folders::name)
        .allMatch(name -> name.matches(".*\\.(in|ans|yaml)"));
    assay("validate").exits(0).says("Checked 10 files");
    assertThat(read("reports/audit/p/bounds.csv")).contains("least,1,").doesNotContain("99", "50");
  }

  @Test
  void aBoundThatOtherRulesForbidIsNotAskedFor() throws IOException {
    weakProblem();
    write("input/p/g.ctd", GRAMMAR + " ASSERT(n > 1)");
    audit().says("No valid input was found in which n is 1");
    assertThat(rows("bounds.csv", "value", "side"))
        .contains("n greatest")
        .doesNotContain("n least");
  }

  @Test
  void anAuditThatMadeNoInputDoesNotPass() throws IOException {
    weakProblem();

    assay("audit", "p", "--seconds", "0.001")
        .exits(2)
        .says("p: The audit is not complete", "nothing is proven");
  }

  @Test
  void aDivisionByZeroIsNoAnswer() throws IOException {
    files(
        "input/p",
        "assay.yaml",
        "solver: s.c\ngrammar: g.ctd",
        "g.ctd",
        "INT(0, 2) NEWLINE",
        "s.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%g\", 2.0 / n); }",
        "1.in",
        "1\n",
        "1.out",
        "2\n");

    audit().says("the reference printed infinity", "Wrote 1 new test ");
  }

  @Test
  void aBuiltInProblemIsAudited() throws IOException {

    files("input/p", "assay.yaml", "solver: slot-machine", "a.in", SAMPLE, "a.out", "A B\n");
    write("input/p/submissions/accepted/fixed.py", "print('A B')");
    audit().exits(1).says("Hole: accepted/fixed.py");
    assertThat(rows("audit.csv", "input")).singleElement().asString().startsWith("1\n");
  }

  @Test
  void generatedAnswersAreThoseThatTheJuryConfirmed() throws IOException {
    String twice =
        "#include <stdio.h>\n"
            + "int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n"
            + "\", EXPRESSION); }";
    files(
        "input/p",
        "problem.yaml",
        "name: p",
        "input_validators/in.ctd",
        "INT(10, 1000) NEWLINE",
        "data/secret/1.in",
        "10\n",
        "data/secret/1.ans",
        "20\n",
        "submissions/accepted/a.py",
        "print(20)",
        "submissions/accepted/b.c",
        twice.replace("EXPRESSION", "2 * n"),
        "submissions/accepted/c.c",
        twice.replace("EXPRESSION", "n + n"));
    assay("generate", "p", "--out", path("made")).exits(0);
    for (Path input : Folders.listVisible(root.resolve("made"), name -> name.endsWith(".in"))) {
      assertThat(input.resolveSibling(Folders.stem(Folders.name(input)) + ".ans"))
          .hasContent("" + 2 * Integer.parseInt(Files.readString(input).strip()));
    }
    assertThat(root.resolve("made")).isNotEmptyDirectory();
  }
}
