package dev.assay.format.grammar.infer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the simplest shape for the lines of one slot. */
final class ShapeFitter {
  /** What a line costs whose length nothing explains. */
  static final int FREE = 150;

  private static final int MIXED = 30;
  private static final int MOST_FIELDS = 12;
  private static final int MOST_TAGS = 12;
  private static final int LONGEST_TAG = 20;
  private static final int MOST_IN_A_GROUP = 4;

  /** From so many tests on, a width that never changes is no accident. */
  private static final int ENOUGH_TESTS = 4;

  private final int slot;
  private final List<Span> spans;
  private final Scope scope;
  private final boolean inLoop;
  private int narrowest = Integer.MAX_VALUE;
  private int widest;
  private int kinds;
  private int lines;
  private int linesWithWords;
  private long steps;

  /** A shape, how unusual it is, and the fields that can serve as counts. */
  record Fitted(Shape shape, int cost, List<Field> integers) {}

  ShapeFitter(int slot, List<Span> spans, Scope scope, boolean inLoop) {
    this.slot = slot;
    this.spans = spans;
    this.scope = scope;
    this.inLoop = inLoop;
    spans.forEach(this::measure);
  }

  private void measure(Span span) {
    Sample sample = span.sample();
    for (int line = span.from(); line < span.to(); line = sample.runEnd(line)) {
      narrowest = Math.min(narrowest, sample.width(line));
      widest = Math.max(widest, sample.width(line));
      kinds |= sample.kinds(line);
      if ((Sample.kindsFrom(sample.kinds(line), 0) & Sample.WORD) != 0) {
        linesWithWords += Math.min(span.to(), sample.runEnd(line)) - line;
      }
      steps++;
    }
    lines += span.lines();
  }

  long steps() {
    return steps;
  }

  Fitted fit() {
    Fitted best = narrowest == widest ? ofOneWidth() : ofManyWidths();
    if (best.cost() >= MIXED && narrowest > 0) {
      Fitted tagged = tagged();
      best = tagged != null && tagged.cost() < best.cost() ? tagged : best;
    }
    return best;
  }

  private Fitted ofOneWidth() {
    boolean alike = !isMixed(Sample.kindsFrom(kinds, 0));
    boolean fewTests = spans.stream().map(Span::sample).distinct().count() < ENOUGH_TESTS;
    if (widest > MOST_FIELDS / 2
        || (alike && fewTests && widest > (lines > spans.size() ? 3 : 2))) {
      Fitted listed = listed(widest > MOST_FIELDS ? FREE : 4);
      if (listed != null) {
        return listed;
      }
    }
    if (widest > MOST_FIELDS || (alike && widest > Sample.FIELDS)) {
      return row(0, new Shape.Tail(Count.constant(widest), 1), 10);
    }
    return row(widest, null, 0);
  }

  private Fitted ofManyWidths() {
    Fitted listed = listed(FREE);
    if (listed != null && listed.cost() < 4) {
      return listed;
    }
    Fitted own = ofOwnLength();
    if (own != null && (listed == null || own.cost() < listed.cost())) {
      return own;
    }
    return listed == null ? free() : listed;
  }

  /** A list whose count stands in an earlier line, and costs less than the limit. */
  private @Nullable Fitted listed(int limit) {
    List<Count> counts = Count.candidates(scope.fields());
    if (inLoop) {
      counts.addAll(Count.byIndex(scope.fields()));
    }
    Span first = spans.get(0);
    Fitted best = null;
    for (Count count : counts) {
      long fields = first.sample().width(first.from()) - first.value(count, first.from());
      long cost = scope.cost(count) + 15 * fields;
      boolean cheaper = cost < (best == null ? limit : best.cost());
      if (fields >= 0 && fields <= Math.min(narrowest, 3) && cheaper && fits(count, fields)) {
        Fitted fit = row((int) fields, new Shape.Tail(count, 1), (int) cost);
        best = best == null || fit.cost() < best.cost() ? fit : best;
      }
    }
    return best;
  }

  private boolean fits(Count count, long fields) {
    return all((span, line) -> span.value(count, line) == span.sample().width(line) - fields);
  }

  /** A list whose count is one of the line's own fields. */
  private @Nullable Fitted ofOwnLength() {
    Span first = spans.get(0);
    long[] counts = first.sample().counts(first.from());
    for (int group = 1; group <= MOST_IN_A_GROUP; group++) {
      for (int index = 0; index < Math.min(narrowest, counts.length); index++) {
        long fields = first.sample().width(first.from()) - group * counts[index];
        if (fields > index
            && fields <= Math.min(narrowest, Sample.FIELDS)
            && hasOwnLength(index, group, fields)) {
          Count count = Count.of(Count.Form.FIELD, new Field(slot, index));
          return row((int) fields, new Shape.Tail(count, group), 2 * group + 2 * (int) fields);
        }
      }
    }
    return null;
  }

  private boolean hasOwnLength(int index, int group, long fields) {
    return all(
        (span, line) -> {
          long count = span.sample().counts(line)[index];
          int width = span.sample().width(line);
          return count >= 0 && count <= width && fields + group * count == width;
        });
  }

  private Fitted free() {
    int fields = 0;
    int last = Sample.kindsFrom(kinds, narrowest);
    for (int i = 0; i < Math.min(narrowest, Sample.FIELDS); i++) {
      int kind = Sample.kindsAt(kinds, i);
      if (isMixed(kind)) {
        break;
      } else if (isMixed(kind | last) || (widest == narrowest + 1 && linesWithWords == 0)) {
        fields = i + 1;
      }
    }
    if (fields == 0 && linesWithWords > 0) {
      return new Fitted(new Shape.Text(), FREE + (linesWithWords < lines ? FREE : 0), List.of());
    }
    return row(fields, new Shape.Tail(null, 1), FREE);
  }

  private @Nullable Fitted tagged() {
    SortedMap<String, List<Span>> byTag = new TreeMap<>();
    if (!all((span, line) -> sortByTag(span, line, byTag)) || byTag.size() == lines) {
      return null;
    }
    SortedMap<String, Shape.Row> rows = new TreeMap<>();
    int cost = linesWithWords == 0 && lines < 2 * byTag.size() ? 50 : 12;
    for (Map.Entry<String, List<Span>> tag : byTag.entrySet()) {
      ShapeFitter fitter = new ShapeFitter(slot, tag.getValue(), Scope.EMPTY, false);
      Fitted fit = fitter.ofOneTag();
      if (!(fit.shape() instanceof Shape.Row row) || row.fields() == 0) {
        return null;
      }
      rows.put(tag.getKey(), row);
      cost += 2 + fit.cost();
    }
    return new Fitted(new Shape.Tagged(rows), cost, List.of());
  }

  private Fitted ofOneTag() {
    return narrowest == widest && widest <= MOST_FIELDS ? row(widest, null, 0) : ofManyWidths();
  }

  private static boolean sortByTag(Span span, int line, Map<String, List<Span>> byTag) {
    Tokens tokens = span.sample().open(line);
    tokens.next();
    if (tokens.length() > (tokens.kind == Tokens.Kind.WORD ? LONGEST_TAG : 2)) {
      return false;
    }
    byTag
        .computeIfAbsent(tokens.text(), unused -> new ArrayList<>())
        .add(new Span(span.start().movedTo(line, 0), 1));
    return byTag.size() <= MOST_TAGS;
  }

  private Fitted row(int fields, Shape.@Nullable Tail tail, int cost) {
    List<Field> integers = new ArrayList<>();
    int mixing = 0;
    for (int i = 0; i < Math.min(fields, Sample.FIELDS); i++) {
      mixing += mixingCost(Sample.kindsAt(kinds, i));
      if (Sample.kindsAt(kinds, i) == Sample.INTEGER) {
        integers.add(new Field(slot, i));
      }
    }
    if (tail != null && tail.group() == 1) {
      mixing += mixingCost(Sample.kindsFrom(kinds, fields));
    }
    return new Fitted(new Shape.Row(fields, tail), cost + Math.min(mixing, 3 * MIXED), integers);
  }

  private static int mixingCost(int kinds) {
    if (isMixed(kinds)) {
      return MIXED;
    }
    return kinds == (Sample.INTEGER | Sample.DECIMAL) ? 3 : 0;
  }

  private static boolean isMixed(int kinds) {
    return kinds > Sample.WORD;
  }

  private interface LineTest {
    boolean holds(Span span, int line);
  }

  private boolean all(LineTest test) {
    for (Span span : spans) {
      for (int line = span.from(); line < span.to(); line++) {
        steps++;
        if (!test.holds(span, line)) {
          return false;
        }
      }
    }
    return true;
  }
}
