package dev.assay.model.run;

import dev.assay.model.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a submission achieved.
 *
 * @param score null where none can be given fairly
 * @param maxScore null where there is no bound
 * @param asExpected null for a contestant, and where it could not be checked
 * @param withheld null unless there is reason to doubt the score
 */
public record Grade(
    Verdict verdict,
    @Nullable Double score,
    @Nullable Double maxScore,
    int tests,
    int testsPassed,
    @Nullable Boolean asExpected,
    String message,
    List<GroupGrade> groups,
    @Nullable Withheld withheld) {
  /** The grade of a submission that was not run. */
  public static Grade without(Verdict verdict, String message) {
    return new Grade(verdict, null, null, 0, 0, null, message, List.of(), null);
  }

  public Grade withheldFor(@Nullable Withheld doubt) {
    return new Grade(
        verdict, score, maxScore, tests, testsPassed, asExpected, message, groups, doubt);
  }

  /** A grader may accept a program that fails some tests. */
  public boolean passesAll() {
    return verdict == Verdict.AC && testsPassed >= tests;
  }

  /** Whether no other result could have scored more. */
  public boolean isFull() {
    return (score != null && maxScore != null) ? score > maxScore - 1e-6 : verdict == Verdict.AC;
  }
}
