package dev.assay.format.grammar.infer;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** How many lines or tokens there are: {@code factor * form(fields) + offset}. */
record Count(Form form, List<Field> fields, int factor, int offset) {
  static final long INVALID = -1;
  private static final long LARGEST = Integer.MAX_VALUE;

  /** The texts name the first field, the second, and the index of the loop around. */
  enum Form {
    CONSTANT("", 22),
    FIELD("%1$s", 0),
    SUM("%1$s + %2$s", 10),
    DIFFERENCE("%1$s - %2$s", 20),
    PRODUCT("%1$s * %2$s", 12),
    PAIRS("%1$s * (%1$s - 1) / 2", 16),
    POWER("2 ^ %1$s", 16),
    HALF("%1$s / 2", 22),
    INDEX("%3$s", 8),
    REMAINING("%1$s - %3$s", 8),
    /** One line, unless the field is zero. */
    ANY("%1$s", 16);

    private final String text;
    private final int cost;

    Form(String text, int cost) {
      this.text = text;
      this.cost = cost;
    }
  }

  static Count constant(int count) {
    return new Count(Form.CONSTANT, List.of(), 1, count);
  }

  static Count of(Form form, Field... fields) {
    return new Count(form, List.of(fields), 1, 0);
  }

  Count scaled(int newFactor, int newOffset) {
    return new Count(form, fields, newFactor, newOffset);
  }

  /** The count, which is negative if the fields give none. */
  long value(ToLongFunction<Field> values, long index) {
    long a = fields.isEmpty() ? 0 : values.applyAsLong(fields.get(0));
    long b = fields.size() < 2 ? 0 : values.applyAsLong(fields.get(1));
    if (a < 0 || b < 0 || a > LARGEST || b > LARGEST) {
      return INVALID;
    }
    long plain =
        switch (form) {
          case CONSTANT -> 0;
          case FIELD -> a;
          case SUM -> a + b;
          case DIFFERENCE -> a - b;
          case PRODUCT -> a * b;
          case PAIRS -> a * (a - 1) / 2;
          case POWER -> 1L << Math.min(a, Integer.SIZE);
          case HALF -> a / 2;
          case INDEX -> index;
          case REMAINING -> a - index;
          case ANY -> Math.min(a, 1);
        };
    return plain > LARGEST ? INVALID : factor * plain + offset;
  }

  boolean isPositiveWithItsFields() {
    return offset >= 0 && (form == Form.CONSTANT || form == Form.FIELD || form == Form.PRODUCT);
  }

  boolean usesIndex() {
    return form == Form.INDEX || form == Form.REMAINING;
  }

  /** How unusual such a count is, where a line costs 10. */
  int cost() {
    int scaling = factor == 1 ? 0 : 10 + 2 * factor;
    if (form == Form.CONSTANT || offset == 0) {
      return form.cost + scaling;
    }
    return form.cost + scaling + (offset == -1 || form != Form.FIELD || factor > 1 ? 4 : 13);
  }

  /** The count in Checktestdata. */
  String text(List<String> names, String index) {
    if (form == Form.CONSTANT) {
      return String.valueOf(offset);
    }
    String first = names.isEmpty() ? "" : names.get(0);
    String second = names.size() < 2 ? "" : names.get(1);
    String plain = String.format(Locale.ROOT, form.text, first, second, index);
    return Script.plus(factor == 1 ? plain : factor + " * " + plain, offset);
  }

  /** The counts worth trying with these fields, the usual ones first. */
  static List<Count> candidates(List<Field> fields) {
    List<Count> all = new ArrayList<>();
    for (Field field : fields) {
      Count plain = of(Form.FIELD, field);
      int[][] scalings = {
        {1, 0}, {1, -1}, {1, 1}, {1, -2}, {2, 0}, {2, -1}, {2, -2}, {2, 1}, {3, 0}
      };
      for (int[] scaling : scalings) {
        all.add(plain.scaled(scaling[0], scaling[1]));
      }
      all.add(of(Form.PAIRS, field));
      all.add(of(Form.POWER, field));
      all.add(of(Form.POWER, field).scaled(1, -1));
      all.add(of(Form.HALF, field));
      addPairs(all, field, fields);
    }
    all.sort(comparingInt(Count::cost));
    return all;
  }

  private static void addPairs(List<Count> all, Field first, List<Field> fields) {
    for (Field second : fields) {
      if (second.slot() == first.slot() && second.index() >= first.index()) {
        all.add(of(Form.PRODUCT, first, second));
      }
      if (second.slot() == first.slot() && second.index() > first.index()) {
        all.add(of(Form.SUM, first, second));
        all.add(of(Form.DIFFERENCE, first, second));
      }
    }
  }

  /** The lengths of the rows of a triangle. */
  static List<Count> byIndex(List<Field> fields) {
    List<Count> all = new ArrayList<>();
    all.add(of(Form.INDEX).scaled(1, 1));
    all.add(of(Form.INDEX));
    all.add(of(Form.INDEX).scaled(2, 1));
    for (Field field : fields) {
      all.add(of(Form.REMAINING, field));
      all.add(of(Form.REMAINING, field).scaled(1, -1));
    }
    return all;
  }
}
