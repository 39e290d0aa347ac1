package dev.assay.judge.check;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Reads a token of any length as a number, in bounded memory. The grammar is that of the ICPC
 * package format: no infinities, no hexadecimal, no suffixes.
 */
final class Decimal {
  /** Enough to reach from the largest double to far below the smallest tolerance. */
  private static final int MOST_DIGITS = 1000;

  /** Beyond this power of ten, a value is only very large or very small beside any other. */
  private static final int FARTHEST_POWER = 3000;

  private static final long MOST_EXPONENT = 100_000_000_000_000_000L;
  private static final int LONG_DIGITS = 18;

  private enum Part {
    SIGN,
    WHOLE,
    FRACTION,
    EXPONENT_SIGN,
    EXPONENT_START,
    EXPONENT,
    INVALID
  }

  /** The first significant digits. */
  private final StringBuilder digits = new StringBuilder();

  private Part part = Part.SIGN;
  private boolean negative;
  private boolean hasDigit;
  private long point;
  private boolean negativeExponent;
  private long exponent;

  /**
   * The digits beyond those kept: whether any is not 0, and a hash that closing zeros leave alone.
   */
  private boolean hasTail;

  private long tailHash;
  private long tailWeight = 1;

  /** Takes the next bytes of the token. */
  void read(byte[] bytes, int from, int to) {
    for (int i = from; i < to && part != Part.INVALID; i++) {
      byte b = bytes[i];
      part = b >= '0' && b <= '9' ? afterDigit(b - '0') : afterSymbol(b);
    }
  }

  private Part afterSymbol(byte b) {
    boolean sign = b == '+' || b == '-';
    if (sign && part == Part.SIGN) {
      negative = b == '-';
      return Part.WHOLE;
    } else if (sign && part == Part.EXPONENT_SIGN) {
      negativeExponent = b == '-';
      return Part.EXPONENT_START;
    } else if (b == '.' && (part == Part.SIGN || part == Part.WHOLE)) {
      return Part.FRACTION;
    }
    return (b == 'e' || b == 'E') && hasDigit && isInMantissa() ? Part.EXPONENT_SIGN : Part.INVALID;
  }

  private boolean isInMantissa() {
    return part == Part.SIGN || part == Part.WHOLE || part == Part.FRACTION;
  }

  private Part afterDigit(int digit) {
    if (!isInMantissa()) {
      exponent = Math.min(10 * exponent + digit, MOST_EXPONENT);
      return Part.EXPONENT;
    }
    hasDigit = true;
    boolean whole = part != Part.FRACTION;
    if (digit == 0 && isZero()) {
      point -= whole ? 0 : 1;
    } else {
      point += whole ? 1 : 0;
      addSignificant(digit);
    }
    return whole ? Part.WHOLE : Part.FRACTION;
  }

  private void addSignificant(int digit) {
    if (digits.length() < MOST_DIGITS) {
      digits.append((char) ('0' + digit));
    } else {
      hasTail |= digit != 0;
      tailHash += digit * tailWeight;
      tailWeight *= 0x9E3779B97F4A7C15L;
    }
  }

  boolean isNumber() {
    return part == Part.EXPONENT || (hasDigit && isInMantissa());
  }

  /** Whether it is a number that does not overflow a double. */
  boolean isInRange() {
    return isNumber() && (power() <= 308 || Double.isFinite(dividedByPowerOfTen(0).doubleValue()));
  }

  private boolean isZero() {
    return digits.isEmpty();
  }

  /** The power of ten by which 0.DIGITS is multiplied. */
  long power() {
    if (isZero()) {
      return 0;
    }
    return negativeExponent ? point - exponent : point + exponent;
  }

  /** The value within a few units of a double's last place; NaN near the ends of its range. */
  double approximately() {
    if (Math.abs(power()) > 250) {
      return Double.NaN;
    }
    int count = Math.min(digits.length(), LONG_DIGITS);
    double leading = count == 0 ? 0 : (double) Long.parseLong(digits, 0, count, 10);
    return (negative ? -leading : leading) * Math.pow(10, (double) (power() - count));
  }

  /** The value over a power of ten, kept to a size that is quick to compute with. */
  BigDecimal dividedByPowerOfTen(long divisor) {
    if (isZero()) {
      return BigDecimal.ZERO;
    }
    String kept = hasTail ? digits + "1" : digits.toString();
    int power = (int) Math.max(-FARTHEST_POWER, Math.min(FARTHEST_POWER, power() - divisor));
    BigDecimal size = new BigDecimal(new BigInteger(kept), kept.length() - power);
    return negative ? size.negate() : size;
  }

  boolean hasSameValue(Decimal other) {
    if (isZero() || other.isZero()) {
      return isZero() && other.isZero();
    }
    return exponent < MOST_EXPONENT
        && tailHash == other.tailHash
        && dividedByPowerOfTen(power()).compareTo(other.dividedByPowerOfTen(power())) == 0;
  }
}
