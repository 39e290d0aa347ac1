package dev.assay.grammar.make;

import static java.util.Objects.requireNonNull;

import dev.assay.grammar.Rule;
import dev.assay.grammar.regex.Regex;
import dev.assay.grammar.regex.RegexSampler;
import dev.assay.grammar.tree.Outline;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The choices that give an input a {@link HardShape}. A round that breaks a rule gets random ones.
 */
final class HardChoices implements Choices {
  /** The sizes that the hash tables of GCC's library grow through. */
  private static final long[] BUCKETS = {
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697
  };

  private static final int MOST_CASES = 10_000;

  /** The counts that are not the large one. */
  private static final int FEW = 3;

  private final Outline outline;
  private final HardShape shape;
  private final int values;
  private final Random random;
  private final RandomChoices fallback;
  private final int depth;

  /** The count that gets nearly all values, in a shape that has one. */
  private final Rule.@Nullable Reading largeCount;

  private final Map<Integer, Column> columns = new HashMap<>();
  private @Nullable HardGraph graph;
  private HardGraph.Edge edge = new HardGraph.Edge(0, 0, 0);
  private BigInteger firstVertex = BigInteger.ZERO;
  private long cases = 1;
  private int failures;

  /** A rule's place among those that read, and how far its loop has come. */
  private static final class Column {
    final int place;
    long count;
    long remaining;

    Column(int place) {
      this.place = place;
    }

    long advance(long left) {
      count = left > remaining ? left : count;
      remaining = left;
      return count - left;
    }
  }

  /** The input gets about so many values in its longest list. */
  HardChoices(Outline outline, HardShape shape, int values, Random random) {
    this.outline = outline;
    this.shape = shape;
    this.values = values;
    this.random = random;
    fallback =
        new RandomChoices(outline, new Style(values, List.of(Style.Spread.UNIFORM), null), random);
    depth = depthOfACase(outline);
    List<Rule.Reading> counts =
        outline.readings().stream()
            .filter(one -> outline.isCount(one) && !outline.countsCases(one))
            .toList();
    largeCount =
        counts.isEmpty()
            ? null
            : switch (shape.sizes()) {
              case FIRST_LARGE -> counts.get(0);
              case LAST_LARGE -> counts.get(counts.size() - 1);
              default -> null;
            };
    for (Rule.Reading rule : outline.readings()) {
      columns.put(rule.origin().number(), new Column(columns.size()));
    }
  }

  static boolean applies(Family.Kind kind, Outline outline, int place) {
    Rule.Reading rule = outline.readings().get(place);
    return switch (kind) {
      case TEXT -> rule instanceof Rule.Word && outline.demands().of(rule).keywords().isEmpty();
      case GRAPH -> namesPosition(outline, place);
      case NUMBERS -> !(rule instanceof Rule.Word) && !outline.isSize(rule);
    };
  }

  private static boolean namesPosition(Outline outline, int place) {
    return place >= 0
        && place < outline.readings().size()
        && outline.readings().get(place) instanceof Rule.Int rule
        && outline.bound(rule) != null
        && !outline.isSize(rule);
  }

  /** Positions that stand in a row are paired from the first on. */
  private boolean startsPair(int place) {
    return namesPosition(outline, place)
        && namesPosition(outline, place + 1)
        && !startsPair(place - 1);
  }

  private Column column(Rule rule) {
    return requireNonNull(columns.get(rule.origin().number()));
  }

  private Family family(Column column) {
    return shape.byRule().getOrDefault(column.place, shape.family());
  }

  @Override
  public BigInteger integer(Rule.Int rule, BigInteger low, BigInteger high, long remaining) {
    if (failures > 0) {
      return fallback.integer(rule, low, high, remaining);
    }
    Column column = column(rule);
    long index = column.advance(remaining);
    Family family = family(column);
    BigInteger value;
    if (outline.isSize(rule)) {
      value = BigInteger.valueOf(size(rule, column, high));
    } else if (column.count == 1 && family.kind == Family.Kind.GRAPH) {
      // A lone vertex is where a search starts, and of two the second is its goal.
      value = namesPosition(outline, column.place) && !startsPair(column.place - 1) ? low : high;
    } else if (family.kind == Family.Kind.GRAPH) {
      value =
          inGraph(column, index, low, high)
              .orElseGet(() -> fallback.integer(rule, low, high, remaining));
    } else {
      value =
          inSequence(family, index, column.count, low, high)
              .orElseGet(() -> fallback.integer(rule, low, high, remaining));
    }
    return value.max(low).min(high);
  }

  private long size(Rule.Int rule, Column column, BigInteger high) {
    long most = high.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    if (outline.countsCases(rule)) {
      cases =
          shape.sizes().hasManyCases()
              ? Math.max(1, Math.min(most, Math.min(MOST_CASES, values / 10)))
              : 1;
      return cases;
    } else if (shape.sizes() == HardShape.Sizes.TINY_CASES) {
      return 1;
    } else if (largeCount != null && outline.isCount(rule)) {
      return Math.min(most, largeCount.origin().equals(rule.origin()) ? values / FEW : FEW);
    }
    long size = Math.min(most, Math.round(Math.pow((double) values / cases, 1.0 / depth)));
    // A graph that is scaled down still needs more edges than vertices.
    boolean countsVertices = size < most && !outline.isCount(rule);
    return shape.byRule().containsKey(column.place) || countsVertices ? size / 2 : size;
  }

  /** How many sizes multiply within one case. */
  static int depthOfACase(Outline outline) {
    return Math.max(
        1, outline.depth() - (outline.readings().stream().anyMatch(outline::countsCases) ? 1 : 0));
  }

  private Optional<BigInteger> inGraph(Column column, long index, BigInteger low, BigInteger high) {
    if (startsPair(column.place)) {
      if (index == 0 || graph == null) {
        graph =
            new HardGraph(
                shape.family(),
                high.subtract(low).min(BigInteger.valueOf(Integer.MAX_VALUE)).longValue() + 1,
                column.count,
                random);
        firstVertex = low;
      }
      edge = graph.edge(index);
      return Optional.of(firstVertex.add(BigInteger.valueOf(edge.from())));
    } else if (startsPair(column.place - 1)) {
      return Optional.of(firstVertex.add(BigInteger.valueOf(edge.to())));
    } else if (namesPosition(outline, column.place)) {
      return Optional.of(low.add(BigInteger.valueOf(HardGraph.parent(shape.family(), index + 1))));
    }
    boolean isWeight = startsPair(column.place - 2) && edge.weight() != HardGraph.ANY_WEIGHT;
    return isWeight
        ? Optional.of(low.max(BigInteger.ONE).add(BigInteger.valueOf(edge.weight())))
        : Optional.empty();
  }

  /** Where there is room, the values differ, so that the families also give permutations. */
  private static Optional<BigInteger> inSequence(
      Family family, long index, long count, BigInteger low, BigInteger high) {
    long last = count - 1;
    long rank =
        switch (family) {
          case SORTED -> index;
          case REVERSED -> last - index;
          case ALL_GREATEST -> last;
          case ALL_LEAST -> 0;
          case ORGAN_PIPE -> 2 * index <= last ? 2 * index : 2 * (last - index) + 1;
          case ZIGZAG -> index % 2 == 0 ? index / 2 : last - index / 2;
          default -> -1;
        };
    if (family == Family.COLLIDING_KEYS && count > 1) {
      return Optional.of(collidingKey(index, count, high));
    } else if (rank < 0) {
      return Optional.empty();
    } else if (count == 1) {
      return Optional.of(
          family == Family.ALL_LEAST
              ? low
              : family == Family.ORGAN_PIPE ? low.add(high).shiftRight(1) : high);
    }
    return Optional.of(
        low.add(
            high.subtract(low)
                .multiply(BigInteger.valueOf(rank))
                .divide(BigInteger.valueOf(last))));
  }

  /**
   * Multiples of the size that a table has once it holds them all. Half of the keys are left to be
   * looked up in it.
   */
  private static BigInteger collidingKey(long index, long count, BigInteger high) {
    long most = high.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    int size = BUCKETS.length - 1;
    while (size > 0 && Math.min(count / 2, most / BUCKETS[size]) <= BUCKETS[size - 1]) {
      size--;
    }
    long keys = Math.max(1, Math.min(BUCKETS[size], most / BUCKETS[size]));
    return BigInteger.valueOf(BUCKETS[size] * (1 + index % keys));
  }

  @Override
  public BigDecimal real(Rule.Real rule, BigDecimal low, BigDecimal high) {
    Family family = failures > 0 ? Family.RANDOM : family(column(rule));
    return family == Family.ALL_GREATEST
        ? high
        : family == Family.ALL_LEAST ? low : fallback.real(rule, low, high);
  }

  @Override
  public String word(Rule.Word rule, Regex regex, OptionalInt length) {
    if (failures > 0) {
      return fallback.word(rule, regex, length);
    }
    Column column = column(rule);
    // Only the first few of many strings can be long.
    long share = column.count++ < 2 && !shape.sizes().hasManyCases() ? values : 10;
    int wanted =
        length.orElse((int) Math.max(regex.length(false), Math.min(regex.length(true), share)));
    Family family = family(column);
    AtomicInteger next = new AtomicInteger();
    return new RegexSampler(
            random::nextInt,
            letters ->
                letters.charAt(letter(family, next.getAndIncrement(), wanted, letters.length())))
        .sample(regex, wanted, true);
  }

  private int letter(Family family, int index, int length, int letters) {
    return Math.min(
        letters - 1,
        switch (family) {
          case FIRST_LETTER -> 0;
          case LAST_LETTER -> letters - 1;
          case PERIODIC -> index % 2;
          case ALMOST_PERIODIC -> index == length - 1 ? 1 : 0;
          case THUE_MORSE -> Integer.bitCount(index) % 2;
          default -> random.nextInt(letters);
        });
  }

  @Override
  public int rounds(Rule.Loop loop) {
    return Math.max(1, (int) Math.pow(values, 1.0 / outline.depth()) / 10);
  }

  @Override
  public int pick(int count) {
    return random.nextInt(count);
  }

  @Override
  public boolean varies() {
    return true;
  }

  @Override
  public void setFailures(int failures) {
    this.failures = failures;
    fallback.setFailures(failures);
  }
}
