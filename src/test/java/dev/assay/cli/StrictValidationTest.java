package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.io.Folders;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What validate finds in a package's validators, checker and form. */
class StrictValidationTest extends Scenario {
  private static final String STRICT =
      "import re, sys\nsys.exit(42 if re.fullmatch(rb'%s\\n', sys.stdin.buffer.read()) else 43)\n";

  @BeforeEach
  void soundPackage() throws IOException {
    files(
        "p",
        "problem.yaml",
        "problem_format_version: 2025-09\nlimits: {time_limit: 2}\n",
        "data/sample/1.in",
        "1 2\n",
        "data/sample/1.ans",
        "3\n",
        "data/secret/2.in",
        "10 20\n",
        "data/secret/2.ans",
        "30\n",
        "data/secret/3.in",
        "100 2\n",
        "data/secret/3.ans",
        "102\n",
        "input_validators/strict.py",
        STRICT.formatted("[1-9]\\d* \\d+"),
        "answer_validators/strict.py",
        STRICT.formatted("[1-9]\\d*"));
  }

  @Test
  void aSoundPackageHasNothingToTell() {
    assay("validate", "p").exits(0).says("0 faults, 0 warnings");
  }

  @Test
  void aValidatorThatAcceptsAnythingIsAFaultAndTheFormIsStillChecked() throws IOException {
    files("p", "input_validators/strict.py", "exit(42)\n", "data/secret/2.in", "10 20 \r\n");
    assay("validate", "p")
        .exits(1)
        .says(
            "the input validators accept garbage, an empty file, a file that is cut short, a"
                + " surplus word",
            "2.in:1: the line has a carriage return",
            "CRLF line ends");
  }

  @Test
  void aListWithoutACountMayBeCutAndLengthened() throws IOException {
    files(
        "p",
        "input_validators/strict.py",
        STRICT.formatted("[1-9]\\d*( [1-9]\\d*)*"),
        "data/sample/1.in",
        "1\n",
        "data/secret/2.in",
        "1 2 3 4 5\n",
        "data/secret/3.in",
        "7 2 9\n");
    assay("validate", "p").exits(0).says("0 faults");
  }

  @Test
  void answerValidatorsJudgeAnswersAndSayWhy() throws IOException {
    write(
        "p/answer_validators/strict.py",
        "import sys\n"
            + "assert int(input()) < int(open(sys.argv[1]).read().split()[1]), 'too large'\n"
            + "sys.exit(42)\n");
    assertThat(
            assay("validate", "p")
                .exits(1)
                .says("2.ans: rejected by strict.py", "AssertionError: too large")
                .all())
        .doesNotContain("Traceback");
    write("p/answer_validators/strict.py", "exit(42)\n");
    assay("validate", "p").exits(1).says("the answer validators accept garbage");
  }

  @Test
  void aCheckerMustRejectASurplusTokenAndAcceptTheAnswers() throws IOException {
    write(
        "p/output_validator/check.py",
        "import sys\n"
            + "right = sum(map(int, open(sys.argv[1]).read().split()))\n"
            + "sys.exit(42 if sys.stdin.read().split()[:1] == [str(right)] else 43)\n");
    write("p/data/secret/3.ans", "103\n");
    assay("validate", "p")
        .exits(1)
        .says(
            "the checker accepts an output with a surplus word",
            "3.in: the checker rejects its answer");
  }

  @Test
  void aCheckerThatFailedOnceIsAskedAgain() throws IOException {
    write("outage", "");
    files(
        "input/p",
        "assay.yaml",
        "checker: check.sh",
        "check.sh",
        "[ -e " + path("outage") + " ] && exit 3\ncmp -s \"$2\" \"$3\"",
        "1.in",
        "1\n",
        "1.ans",
        "1\n");
    assay("validate", "p", "--sandbox", "none").exits(1).says("rejects 1 of 1");
    Files.delete(root.resolve("outage"));
    assertThat(assay("validate", "p", "--sandbox", "none").exits(0).all())
        .doesNotContain("rejects");
  }

  @Test
  void anIncludedTestIsNoDuplicate() throws IOException {
    Folders.delete(root.resolve("p/data"));
    files(
        "p",
        "submissions/accepted/a.py",
        SUM_PY,
        "generators/generators.yaml",
        "data:\n"
            + "  secret:\n"
            + "    data:\n"
            + "      a: {data: {one: {in: 1 2}}}\n"
            + "      b: {include: [one], data: {two: {in: 3 4}, three: {in: 3 4}}}\n");
    assay("validate", "p").exits(0).says("two.in is a duplicate of", "1 warning");
  }

  @Test
  void argumentsForAValidatorThatIsNotThereAreAFault() throws IOException {
    write("p/data/secret/test_group.yaml", "input_validator_args: {strict: [a], subtsk: [b]}\n");
    assay("validate", "p").exits(1).says("has no validator called subtsk,");
  }
}
