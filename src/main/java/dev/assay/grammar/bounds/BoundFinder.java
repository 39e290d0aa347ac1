package dev.assay.grammar.bounds;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.assay.grammar.Arithmetic;
import dev.assay.grammar.Expression;
import dev.assay.grammar.Grammar;
import dev.assay.grammar.Rule;
import dev.assay.grammar.Value;
import dev.assay.grammar.tree.Outline;
import dev.assay.io.Data;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOPredicate;

/**
 * Widens an inferred grammar to the bounds that a validator draws, by changing one value of a small
 * test at a time and asking whether it is still valid.
 */
public final class BoundFinder {
  /** A count or length is not tried beyond this. */
  private static final long LONGEST = 2_000_000;

  private static final int MOST_RELATIVES = 5;
  private static final int MOST_HALVINGS = 8;
  private static final int MOST_HALVINGS_OF_A_COUNT = 2;

  private static final int MOST_LANDMARKS_OVER_GAPS = 3;

  /** The greatest power of ten that fits in 64 bits, and its digits. */
  private static final long GREATEST_LANDMARK = 1_000_000_000_000_000_000L;

  private static final int LANDMARK_DIGITS = 19;

  /** Below a million, one of so many numbers in a row is nearly always a prime. */
  public static final int WIDEST_GAP = 45;

  private final List<Data> examples;
  private final Reach seen;
  private final Landmarks landmarks;
  private final BoundTrials trials;

  /** Values beside each other often share a bound, which is then quick to confirm. */
  private final Map<Boolean, Expression> lastFound = new HashMap<>();

  /** The bounds just beyond which a value was refused. */
  private final Set<Bound> sharp = new HashSet<>();

  /** The places of the rules whose valid values were seen to have gaps between them. */
  private final Set<Integer> gapped = new HashSet<>();

  private Outline outline;

  /** The examples are a few small tests, and {@code seen} is how far all tests go. */
  public BoundFinder(
      Outline inferred,
      List<Data> examples,
      Reach seen,
      Landmarks landmarks,
      IOPredicate<String> isValid) {
    outline = new Outline(Rewriting.keepingAll(inferred.grammar()));
    this.examples = examples;
    this.seen = seen;
    this.landmarks = landmarks;
    trials = new BoundTrials(examples, isValid, new HashMap<>());
  }

  /** The grammar with the bounds found so far. */
  public Outline outline() {
    return outline;
  }

  /** Later values come first, so that they follow when an earlier one that bounds them moves. */
  public List<Bound> inOrder() {
    return Bound.allOf(outline).stream()
        .sorted(
            Comparator.<Bound, Boolean>comparing(bound -> bound.greatest() && isCostly(bound))
                .thenComparingInt(bound -> -bound.reading()))
        .toList();
  }

  /** Whether inputs grow with the value. */
  public boolean isCostly(Bound bound) {
    return BoundTrials.isCostly(outline, bound);
  }

  /** The grammar with one bound where the validator draws it; empty if that cannot be told. */
  public Optional<Outline> find(Bound bound) throws IOException {
    sharp.remove(bound);
    Expression current = bound.limit(outline).orElseThrow();
    Value farthest = seen.farthest().get(bound);
    boolean rigid =
        bound.rule(outline) instanceof Rule.Word word
            && !Rewriting.stretches(requireNonNull(word.compiled()));
    if (rigid
        || farthest == null
        || farthest.decimal().abs().compareTo(BigDecimal.valueOf(Long.MAX_VALUE / 2)) > 0
        || !trials.haveValueOf(outline, bound)) {
      return Optional.empty();
    } else if (!(current instanceof Expression.Constant)
        && !trials.allow(outline, bound, beyond(bound, current))) {
      return Optional.of(outline);
    }
    Expression neighbours = lastFound.get(bound.greatest());
    if (neighbours != null && !isCostly(bound) && isExactly(bound, neighbours, farthest)) {
      if (gapped.stream()
          .anyMatch(
              place -> new Bound(place, true).limit(outline).equals(Optional.of(neighbours)))) {
        gapped.add(bound.reading());
      } else {
        sharp.add(bound);
      }
      return Optional.of(Rewriting.with(outline, bound, neighbours));
    }
    for (Expression relative : relatives(bound)) {
      // The trials that are quickest to tell come first.
      if (fitsExamples(bound, relative)
          && !trials.allowAlone(outline, bound, beyond(bound, relative))
          && trials.allowTwice(outline, bound, relative)
          && !trials.allow(outline, bound, beyond(bound, relative))) {
        return Optional.of(Rewriting.with(outline, bound, relative));
      }
    }
    long start =
        farthest
            .decimal()
            .setScale(0, bound.greatest() ? RoundingMode.FLOOR : RoundingMode.CEILING)
            .longValue();
    long found = farthestAllowed(outline, bound, start);
    found = found == start ? overGaps(bound, start) : found;
    Optional<Outline> digits =
        found >= GREATEST_LANDMARK && !sharp.contains(bound) ? byDigits(bound) : Optional.empty();
    if (digits.isPresent()) {
      return digits;
    }
    Expression limit = found == start ? new Expression.Constant(farthest) : constant(found);
    lastFound.put(bound.greatest(), limit);
    return Optional.of(Rewriting.with(outline, bound, limit));
  }

  /** A number that has no bound within 64 bits may have one on its digits. */
  private Optional<Outline> byDigits(Bound bound) throws IOException {
    if (!(bound.rule(outline) instanceof Rule.Int number)
        || outline.isSize(number)
        || Math.abs(number.low().wholeConstant().orElse(2)) > 1) {
      return Optional.empty();
    }
    Outline digits = Rewriting.asDigits(outline, bound, LANDMARK_DIGITS);
    long most = farthestAllowed(digits, bound, LANDMARK_DIGITS);
    if (most > LANDMARK_DIGITS && sharp.contains(bound) && landmarks.includeLength(most)) {
      return Optional.of(Rewriting.with(digits, bound, constant(most)));
    }
    sharp.remove(bound);
    return Optional.empty();
  }

  /** A value whose neighbours are both refused may lie far below its bound. */
  private long overGaps(Bound bound, long start) throws IOException {
    if (!bound.greatest()
        || isCostly(bound)
        || !(bound.rule(outline) instanceof Rule.Int)
        || landmarks.include(Value.of(start))
        || trials.allowAlone(outline, bound, constant(start - 1))) {
      return start;
    }
    for (long landmark :
        landmarks.namedAbove(start).stream().limit(MOST_LANDMARKS_OVER_GAPS).toList()) {
      for (long value = landmark; value > Math.max(start, landmark - WIDEST_GAP); value--) {
        if (trials.allowAlone(outline, bound, constant(value))) {
          gapped.add(bound.reading());
          sharp.remove(bound);
          return value;
        }
      }
    }
    return start;
  }

  public Set<Integer> gapped() {
    return Set.copyOf(gapped);
  }

  /** For each bound, the valid input that went farthest towards it. */
  public Map<Bound, String> witnesses() {
    return Map.copyOf(trials.lastAllowed());
  }

  private boolean isExactly(Bound bound, Expression limit, Value farthest) throws IOException {
    int order = Value.compare(((Expression.Constant) limit).value(), farthest);
    boolean coversTests = bound.greatest() ? order >= 0 : order <= 0;
    boolean sameKind =
        bound.rule(outline) instanceof Rule.Real || limit.wholeConstant().isPresent();
    return coversTests
        && sameKind
        && (order == 0 || trials.allow(outline, bound, limit))
        && !trials.allow(outline, bound, beyond(bound, limit));
  }

  /**
   * Whether a bound that was found is the validator's own. It is if it follows a size, or is a
   * number that setters choose and the next one is refused. Any other may only be how far one value
   * could go while the rest stayed.
   */
  public boolean isExact(Bound bound) {
    Expression limit = bound.limit(outline).orElseThrow();
    if (limit instanceof Expression.Constant constant) {
      // So small a count says only that no longer input could be made.
      boolean isStunted =
          bound.greatest()
              && outline.isCount(bound.rule(outline))
              && limit.wholeConstant().orElse(0) <= 2;
      boolean isChosen =
          bound.rule(outline) instanceof Rule.Word
              ? landmarks.includeLength(limit.wholeConstant().orElseThrow())
              : landmarks.include(constant.value());
      return isChosen && sharp.contains(bound) && !isStunted;
    }
    return limit
        .variables()
        .allMatch(
            variable ->
                outline.readings().stream()
                    .anyMatch(rule -> variable.equals(rule.target()) && outline.isSize(rule)));
  }

  public void adopt(Outline found) {
    outline = found;
  }

  private static Expression constant(long value) {
    return new Expression.Constant(Value.of(value));
  }

  private static Expression beyond(Bound bound, Expression limit) {
    return new Expression.Operation(
        bound.greatest() ? Arithmetic.PLUS : Arithmetic.MINUS, limit, constant(1));
  }

  /** The earlier values that may bound this one: sizes first, and then the nearest. */
  private List<Expression> relatives(Bound bound) {
    List<Rule.Reading> earlier = new ArrayList<>(outline.readings().subList(0, bound.reading()));
    Collections.reverse(earlier);
    earlier.removeIf(rule -> !outline.isInScope(rule, bound.rule(outline)));
    earlier.sort(comparing(rule -> !outline.isSize(rule)));
    List<Expression> relatives = new ArrayList<>();
    for (Rule.Reading rule :
        earlier.stream().filter(Rule.Int.class::isInstance).limit(MOST_RELATIVES).toList()) {
      Expression value = requireNonNull(rule.target());
      relatives.add(value);
      relatives.add(
          new Expression.Operation(
              bound.greatest() ? Arithmetic.MINUS : Arithmetic.PLUS, value, constant(1)));
    }
    return bound.rule(outline) instanceof Rule.Int ? relatives : List.of();
  }

  private boolean fitsExamples(Bound bound, Expression limit) throws IOException {
    Grammar grammar = Rewriting.with(outline, bound, limit).grammar();
    for (Data example : examples) {
      if (grammar.check(example).isPresent()) {
        return false;
      }
    }
    return true;
  }

  private long farthestAllowed(Outline grammar, Bound bound, long start) throws IOException {
    boolean isCostly = BoundTrials.isCostly(grammar, bound);
    int step = bound.greatest() ? 1 : -1;
    // Tests often reach the bound, and then one trial is enough.
    if (landmarks.include(Value.of(start)) && isRefused(grammar, bound, start + step)) {
      return start;
    }
    List<Long> candidates =
        landmarks.beyond(
            start,
            bound.greatest(),
            isCostly ? landmarks.farthestSize(start, LONGEST) : Long.MAX_VALUE);
    int allowed = -1;
    int refused = candidates.size();
    while (refused - allowed > 1) {
      // A lower bound is seldom far away, and a large count is slow to try.
      int middle =
          allowed < 0 && !bound.greatest()
              ? 0
              : allowed + Math.max(1, (refused - allowed) / (isCostly ? 3 : 2));
      if (trials.allow(grammar, bound, constant(candidates.get(middle)))) {
        allowed = middle;
      } else {
        refused = middle;
      }
    }
    long good = allowed < 0 ? start : candidates.get(allowed);
    long bad = refused < candidates.size() ? candidates.get(refused) : good + step;
    if (refused == candidates.size()
        && bound.greatest()
        && !isRefused(grammar, bound, good + step)
        && bound.rule(grammar) instanceof Rule.Word) {
      // A pattern may count all characters but the first. Otherwise the validator does not look at
      // this length, which the problem surely limits.
      return isRefused(grammar, bound, good + 2) ? good + 1 : start;
    } else if (bad == good + step && refused < candidates.size()) {
      sharp.add(bound);
    }
    if (bad == good + step || isRefused(grammar, bound, good + step)) {
      return good;
    }
    for (int halvings = isCostly ? MOST_HALVINGS_OF_A_COUNT : MOST_HALVINGS;
        halvings > 0 && Math.abs(bad - good) > 1;
        halvings--) {
      long middle = good + (bad - good) / 2;
      boolean fits = trials.allow(grammar, bound, constant(middle));
      good = fits ? middle : good;
      bad = fits ? bad : middle;
    }
    return good;
  }

  private boolean isRefused(Outline grammar, Bound bound, long value) throws IOException {
    boolean refused = !trials.allow(grammar, bound, constant(value));
    if (refused) {
      sharp.add(bound);
    }
    return refused;
  }
}
