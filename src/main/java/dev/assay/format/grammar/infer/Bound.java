package dev.assay.format.grammar.infer;

import static java.util.Comparator.comparingLong;

import java.util.Optional;

/** An earlier quantity that, with an offset, bounded another in all tests, and not by accident. */
record Bound(Quantity earlier, long offset) {
  private static final int ENOUGH_FIELDS = 6;
  private static final int ENOUGH_ELEMENTS = 12;
  private static final int FEW_TESTS = 3;

  String text(Script script) {
    script.facts++;
    return Script.plus(script.value(earlier), offset);
  }

  /** The bound that the quantity met most often. */
  static Optional<Bound> upper(Quantity quantity) {
    return quantity.relations().stream()
        .filter(relation -> relation.isUpperBound() && isTellingAbove(quantity, relation))
        .max(
            comparingLong((Relation relation) -> isTightAbove(relation) ? relation.above.hits : 0)
                .thenComparingLong(relation -> relation.above.difference))
        .map(relation -> new Bound(relation.earlier, offsetAbove(quantity, relation)));
  }

  private static boolean isTightAbove(Relation relation) {
    long most = relation.earlier.kind == Quantity.Kind.INDEX ? 2 : 0;
    return relation.above.difference >= -1 && relation.above.difference <= most;
  }

  private static boolean isTellingAbove(Quantity quantity, Relation relation) {
    Quantity earlier = relation.earlier;
    boolean tight = isTightAbove(relation);
    if (quantity.isRepeated()
        && !earlier.isRepeated()
        && earlier.counts
        && earlier.seen <= FEW_TESTS) {
      return tight
          && quantity.min >= 0
          && quantity.seen >= 3
          && quantity.kind == Quantity.Kind.VALUE;
    } else if (earlier.min >= quantity.max - Math.min(0, relation.above.difference)) {
      return false;
    } else if (tight && isOftenMet(quantity, earlier, relation.above)) {
      return true;
    }
    boolean comparable = earlier.kind == Quantity.Kind.VALUE && quantity.max >= earlier.max / 2;
    return comparable
        && relation.above.difference <= 0
        && quantity.seen >= ENOUGH_ELEMENTS
        && earlier.min < quantity.max;
  }

  private static boolean isOftenMet(Quantity quantity, Quantity earlier, Relation.Extreme extreme) {
    long enough = earlier.isRepeated() ? ENOUGH_ELEMENTS : ENOUGH_FIELDS;
    return quantity.seen >= enough
        && extreme.variety >= (earlier.kind == Quantity.Kind.VALUE ? 2 : 3);
  }

  private static long offsetAbove(Quantity quantity, Relation relation) {
    long difference = relation.above.difference;
    if (relation.earlier.kind == Quantity.Kind.INDEX || difference == 0) {
      return difference;
    }
    boolean fromZero = quantity.min == 0 && quantity.kind == Quantity.Kind.VALUE;
    return fromZero || (difference == -1 && relation.above.variety >= 3) ? -1 : 0;
  }

  static Optional<Bound> lower(Quantity quantity) {
    return quantity.relations().stream()
        .filter(relation -> relation.isLowerBound() && isTellingBelow(quantity, relation))
        .max(comparingLong(relation -> isTightBelow(relation) ? relation.below.hits : 0))
        .map(
            relation ->
                new Bound(
                    relation.earlier, isTightBelow(relation) ? -relation.below.difference : 1));
  }

  private static boolean isTightBelow(Relation relation) {
    long least = relation.earlier.kind == Quantity.Kind.INDEX ? -2 : -1;
    return relation.below.difference >= least && relation.below.difference <= 1;
  }

  private static boolean isTellingBelow(Quantity quantity, Relation relation) {
    Quantity earlier = relation.earlier;
    if (earlier.max <= quantity.min) {
      return false;
    } else if (isTightBelow(relation) && isOftenMet(quantity, earlier, relation.below)) {
      return true;
    }
    boolean comparable = earlier.kind == Quantity.Kind.VALUE && earlier.max >= quantity.max / 2;
    return comparable && relation.below.difference <= 0 && quantity.seen >= ENOUGH_ELEMENTS;
  }
}
