package dev.assay.grammar.bounds;

import dev.assay.grammar.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The numbers at which a validator is likely to draw a bound. */
public final class Landmarks {
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![\\w.])(?:(\\d{1,3}) ?\\* ?)?(\\d[\\d_']{0,24})(?:\\.0*)?(?:[lL]{0,2}"
              + " ?(e|E|\\*\\*|\\^|<<) ?(\\d{1,2}))?");
  private static final int MOST = 200;

  private final NavigableSet<Long> named = new TreeSet<>();

  private final List<Long> inSources;

  /** Takes the numbers that some sources name, also as in {@code 2 * 10**5} or {@code 1 << 20}. */
  public Landmarks(List<String> sources) {
    for (String source : sources) {
      NUMBER
          .matcher(source)
          .results()
          .map(Landmarks::value)
          .filter(value -> value.bitLength() < Long.SIZE - 1)
          .map(BigInteger::longValue)
          .distinct()
          .limit(MOST)
          .forEach(named::add);
    }
    inSources = List.copyOf(named);
    LongStream.iterate(1, power -> power * 10).limit(19).forEach(named::add);
  }

  private static BigInteger value(MatchResult match) {
    BigInteger base = new BigInteger(match.group(2).replaceAll("\\D", ""));
    BigInteger factor = match.group(1) == null ? BigInteger.ONE : new BigInteger(match.group(1));
    if (match.group(3) == null) {
      return factor.multiply(base);
    }
    int exponent = Integer.parseInt(match.group(4));
    return factor.multiply(
        switch (match.group(3)) {
          case "<<" -> base.shiftLeft(exponent);
          case "e", "E" -> base.multiply(BigInteger.TEN.pow(exponent));
          default -> base.pow(exponent);
        });
  }

  /** Those beyond a value, with both signs and the one below each, nearest first. */
  List<Long> beyond(long value, boolean upwards, long most) {
    NavigableSet<Long> all = new TreeSet<>();
    for (long number : named.headSet(most, true)) {
      all.addAll(List.of(number, number - 1, -number));
    }
    return List.copyOf(
        upwards ? all.tailSet(value, false) : all.headSet(value, false).descendingSet());
  }

  /** Those above a value that the sources name, greatest first. */
  List<Long> namedAbove(long value) {
    return inSources.stream()
        .filter(number -> number > value)
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  /** A pattern may count all characters but the first. */
  boolean includeLength(long length) {
    return include(Value.of(length)) || inSources.contains(length - 1);
  }

  boolean include(Value value) {
    BigDecimal size = value.decimal().abs().stripTrailingZeros();
    return size.compareTo(BigDecimal.valueOf(2)) <= 0
        || (size.scale() <= 0
            && (named.contains(size.longValue()) || named.contains(size.longValue() + 1)));
  }

  /**
   * How far a count or length is worth trying: to the greatest number within a limit that the
   * sources name beyond it.
   */
  long farthestSize(long value, long limit) {
    return namedAbove(Math.max(value, 50)).stream()
        .filter(number -> number <= limit)
        .findFirst()
        .orElse(limit);
  }
}
