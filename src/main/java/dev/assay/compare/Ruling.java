package dev.assay.compare;

import dev.assay.model.Detail;
import dev.assay.model.Points;
import dev.assay.model.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison or a checker says of an output.
 *
 * @param verdict AC, WA or JE, unless the program itself failed
 */
public record Ruling(Verdict verdict, Detail detail, @Nullable Points points) {
  public static final Ruling ACCEPTED = of(Verdict.AC, "");

  public static Ruling of(Verdict verdict, String message) {
    return new Ruling(verdict, Detail.of(message), null);
  }

  public static Ruling mismatch(String expected, String actual, String message) {
    return new Ruling(Verdict.WA, new Detail(expected, actual, message, "", ""), null);
  }
}
