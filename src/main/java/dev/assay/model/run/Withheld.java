package dev.assay.model.run;

import dev.assay.io.Texts;

/**
 * Why a submission's result may not go out as a grade.
 *
 * @param detail what Assay saw, such as the test or the file; empty if the reason says it all
 */
public record Withheld(Reason reason, String detail) {
  public static final Withheld JUDGE_ERROR = new Withheld(Reason.JUDGE_ERROR, "");
  public static final Withheld FAULTY_TESTS = new Withheld(Reason.FAULTY_TESTS, "");
  public static final Withheld FAIL_FAST = new Withheld(Reason.FAIL_FAST, "");

  /** The kinds of doubt, each with the step that settles it. The names are stored. */
  public enum Reason {
    JUDGE_ERROR("the grader failed", "mend the cause and run again"),
    FAULTY_TESTS("the score depends on faulty tests", "mend them and run again"),
    FAIL_FAST("--fail-fast skipped tests that could raise the score", "run again without it"),
    DISPUTED_TEST(
        "the score depends on a test that the reference fails",
        "mend the test, its limits or the reference, and run again"),
    PROBLEM_SETUP("the problem may not be graded as it was meant", "then run again"),
    NOBODY_BUILDS(
        "no program compiles, so the problem may be at fault",
        "add a solver that shows how to build one, and run again"),
    NOT_RUN("nothing that was handed in could be run", "give a score in overrides.csv"),
    UNKNOWN_PROGRAM(
        "it is not clear which program is meant",
        "name it with 'entry:' in assay.yaml, or decide in overrides.csv"),
    MISSING_TOOL(
        "it asks for something that this machine lacks, or misspells its name",
        "decide in overrides.csv, or install that and run again"),
    CHANGED_SOURCE("its source could not be read as it was written", "decide in overrides.csv"),
    UNREAD_FILES("some of what was handed in could not be read", "decide in overrides.csv"),
    CHANGED_HARNESS(
        "it changes the test framework", "read its code, and give a score in overrides.csv"),
    NEAR_LIMIT("it is only just over the time limit", "decide in overrides.csv"),
    FLAKY("it failed a test, and passed it when it was run again", "decide in overrides.csv"),
    ENDLESS_BUILD("its build does not end", "decide in overrides.csv"),
    LATENESS("its late penalty is not known", "or give the final score in overrides.csv"),
    OUTDATED_OVERRIDE(
        "its row in overrides.csv was written for other work",
        "delete the row, or change its score or comment");

    private final String text;
    private final String step;

    Reason(String text, String step) {
      this.text = text;
      this.step = step;
    }

    /** Whether the verdict is in doubt, and not only the points. */
    public boolean concernsVerdict() {
      return this != FAIL_FAST && this != LATENESS && this != OUTDATED_OVERRIDE;
    }
  }

  /** The reason, and the step that settles it. */
  public String describe() {
    String cause = detail.isEmpty() ? "" : ": " + Texts.cut(Texts.oneLine(detail), 400);
    return reason.text + cause + "; " + reason.step;
  }
}
