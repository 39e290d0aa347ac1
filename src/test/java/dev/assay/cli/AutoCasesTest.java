package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class AutoCasesTest extends Scenario {
  private static final String NUMBERS = "INT(1,99,t) NEWLINE REP(t) INT(0,99) NEWLINE END";

  /** A program that reads a count and answers each number n by an expression. */
  private static String forEach(String expression) {
    return "for _ in range(int(input())):\n  n = int(input())\n  print("
        + expression
        + ", flush=True)\n";
  }

  private Map<String, String> verdicts() throws IOException {
    return rows("cases.csv", "submission", "verdict").stream()
        .map(row -> row.split(" ", -1))
        .collect(Collectors.toMap(row -> row[0], row -> row[1], (a, b) -> a + " " + b));
  }

  @Test
  void answersOfDifferentLengthsNeedNoDeclaration() throws IOException {
    String halve = "'NO' if n % 2 else f'YES\\n{n // 2}'";
    files(
        "input/p",
        "assay.yaml",
        "solver: halve.py",
        "halve.py",
        forEach(halve),
        "a.in",
        "4\n2\n3\n4\n6\n",
        "a.out",
        "YES\n1\nNO\nYES\n2\nYES\n3\n");
    assay("run").exits(0).says("note: p: its files look like many cases each");

    files(
        "input/p",
        "assay.yaml",
        "solver: halve.py\ncases: auto",
        "submissions/no.py",
        forEach("'NO' if n == 2 else " + halve),
        "submissions/crash.py",
        forEach("1 // 0 if n == 4 else " + halve));
    assay("run").exits(0).says("1 file, 4 cases", "found by a grammar inferred from the tests");
    assertThat(verdicts())
        .containsEntry("no.py", "WA AC AC AC")
        .containsEntry("crash.py", "AC AC RTE RTE");
    assay("run", "--per-case").exits(0);
    assertThat(verdicts())
        .containsEntry("no.py", "WA AC AC AC")
        .containsEntry("crash.py", "AC AC RTE AC");

    assay("split", "p").exits(0).says("Split 1 file into 4");
    assertThat(read("split/p/a-003.in") + read("split/p/a-003.ans")).isEqualTo("1\n4\nYES\n2\n");
    files("input/p", "b.in", "2\n5\n3\n", "b.out", "NO\nYES\n");
    files("input/p", "c.in", "2\n8\n3\n", "c.out", "YES\n4\nNO\n");
    assay("validate")
        .says(
            "case 2 is a duplicate of case 2",
            "b.in is kept whole: for case 2 alone the reference prints 'NO', where the answer has"
                + " 'YES'");
  }

  @Test
  void aPackagesCheckerJudgesEachCaseAndItsScoreStaysByFiles() throws IOException {
    files(
        "input/p",
        "problem.yaml",
        "validation: custom\nlimits: {time_limit: 5}",
        "assay.yaml",
        "cases: auto",
        "input_validators/numbers.ctd",
        NUMBERS,
        "output_validators/check.py",
        """
        import sys
        said = iter(sys.stdin.read().split())
        for n in list(map(int, open(sys.argv[1]).read().split()))[1:]:
          parts = [int(next(said, 0)) for _ in range(int(next(said, 0)))]
          if sum(parts) != n: sys.exit(43)
        sys.exit(43 if next(said, None) else 42)
        """,
        "data/secret/a.in",
        "3\n2\n3\n4\n",
        "data/secret/a.ans",
        "2\n1\n1\n1\n3\n2\n3\n1\n",
        "data/secret/b.in",
        "1\n5\n",
        "data/secret/b.ans",
        "1\n5\n",
        "submissions/accepted/one.py",
        forEach("f'1\\n{n}'"),
        "submissions/wrong_answer/ones.py",
        forEach("str(n) + '\\n1' * n if n != 3 else '0'"));
    assay("run").exits(0).says("2 files, 4 cases");
    assertThat(verdicts()).containsEntry("wrong_answer/ones.py", "AC WA AC AC");
    assertThat(submissions("score")).containsEntry("wrong_answer/ones.py", "50");

    write("class/ann.py", forEach("f'1\\n{min(n, 3)}'"));
    assay("run", "p", "--submissions", path("class")).exits(0);
    assertThat(verdicts()).containsEntry("ann.py", "AC AC WA WA");
  }

  @Test
  void withoutAReferenceFilesStayWholeAndDeclaredCasesAreMatchedByTokens() throws IOException {
    files(
        "input/p",
        "assay.yaml",
        "cases: auto",
        "a.in",
        "3\n1\n2\n3\n",
        "a.out",
        "1\n2\n3\n",
        "submissions/a.py",
        "print(1, 2, 9)");
    assay("run", "--per-case").exits(0).says("a.in is kept whole: p has no reference solver");
    assertThat(verdicts()).containsEntry("a.py", "WA");

    files("input/p", "assay.yaml", "cases: {input: {count: true}}");
    assay("run").exits(0);
    assertThat(verdicts()).containsEntry("a.py", "AC AC WA");

    files("input/p", "assay.yaml", "cases: all");
    assay("run").exits(2).says("assay.yaml:1", "must be 'auto'");
  }
}
