package dev.assay.grammar.make;

import dev.assay.grammar.Rule;
import dev.assay.grammar.tree.Outline;
import dev.assay.io.Turns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How to write a hard input, at any size.
 *
 * @param byRule other families for some values, by their rules' places among those that read
 */
public record HardShape(Family family, Map<Integer, Family> byRule, Sizes sizes) {
  /** How an input's values are shared out among its counts. */
  public enum Sizes {
    /** One large case, whose counts are alike. */
    EVEN("", ""),
    MANY_CASES("many-cases", "many cases with "),
    TINY_CASES("tiny-cases", "many tiny cases with "),
    FIRST_LARGE("many-rows", "many short rows of "),
    LAST_LARGE("long-rows", "a few long rows of ");

    boolean hasManyCases() {
      return this == MANY_CASES || this == TINY_CASES;
    }

    private final String label;
    private final String description;

    Sizes(String label, String description) {
      this.label = label;
      this.description = description;
    }
  }

  /**
   * One for each family that a grammar has values for. The kinds take turns, and the likeliest to
   * be slow come first.
   */
  public static List<HardShape> allOf(Outline outline) {
    List<List<HardShape>> byKind = new ArrayList<>();
    for (Family.Kind kind : Family.Kind.values()) {
      boolean applies =
          IntStream.range(0, outline.readings().size())
              .anyMatch(place -> HardChoices.applies(kind, outline, place));
      byKind.add(
          Stream.of(Family.values())
              .filter(family -> family.kind == kind && (applies || family == Family.RANDOM))
              .map(family -> new HardShape(family, Map.of(), Sizes.EVEN))
              .toList());
    }
    List<Sizes> uneven = new ArrayList<>();
    if (outline.readings().stream().anyMatch(outline::countsCases)) {
      uneven.addAll(List.of(Sizes.MANY_CASES, Sizes.TINY_CASES));
    }
    if (HardChoices.depthOfACase(outline) > 1) {
      uneven.addAll(List.of(Sizes.FIRST_LARGE, Sizes.LAST_LARGE));
    }
    byKind.add(
        uneven.stream().map(sizes -> new HardShape(Family.RANDOM, Map.of(), sizes)).toList());
    return Turns.take(byKind);
  }

  /** This with another family for one rule. */
  public HardShape changed(Outline outline, Random random) {
    int place = random.nextInt(outline.readings().size());
    Family.Kind kind =
        outline.readings().get(place) instanceof Rule.Word ? Family.Kind.TEXT : Family.Kind.NUMBERS;
    List<Family> families = Stream.of(Family.values()).filter(one -> one.kind == kind).toList();
    Map<Integer, Family> others = new TreeMap<>(byRule);
    others.put(place, families.get(random.nextInt(families.size())));
    return new HardShape(family, others, sizes);
  }

  public String label() {
    return !byRule.isEmpty() ? "slowest-found" : sizes == Sizes.EVEN ? family.label() : sizes.label;
  }

  public String description() {
    return sizes.description
        + Stream.concat(Stream.of(family), byRule.values().stream())
            .distinct()
            .map(one -> one.description)
            .collect(Collectors.joining(", and "));
  }
}
