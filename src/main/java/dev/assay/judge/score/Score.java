package dev.assay.judge.score;

import dev.assay.model.Verdict;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a problem's scoring makes of a submission's results.
 *
 * @param total null where none can be given fairly
 * @param groups the score of each test group, by its name
 */
public record Score(Verdict verdict, @Nullable Double total, Map<String, Double> groups) {
  /** Scores closer than this are equal. */
  static final double EPSILON = 1e-6;

  static Score of(Verdict verdict, @Nullable Double total) {
    return new Score(verdict, total, Map.of());
  }

  /** The problem's scoring cannot be carried out. */
  public static final class Fault extends Exception {
    public Fault(String message) {
      super(message);
    }
  }
}
