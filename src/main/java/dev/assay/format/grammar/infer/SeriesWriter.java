package dev.assay.format.grammar.infer;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes what held for a whole loop: the rules before it, in each round, and after it. */
final class SeriesWriter {
  private final Script script;
  private final Series series;
  private final @Nullable CountReading count;
  private final @Nullable PairFacts pairs;

  SeriesWriter(Script script, Series series, @Nullable CountReading count) {
    this.script = script;
    this.series = series;
    this.count = count;
    pairs = script.fit.assertsFacts() ? series.pairs : null;
  }

  void before(boolean repeated) {
    for (Column column : series.columns) {
      NumberWriter numbers = new NumberWriter(script, column);
      if (numbers.isSorted()) {
        numbers.startSorted();
      }
      WordWriter words = new WordWriter(script, column, false);
      words.rareCells().forEach(cell -> script.line("SET(" + words.counter(cell) + " = 0)"));
      if (repeated && script.isArray(column)) {
        script.line("UNSET(" + script.name(column) + ")");
      }
    }
    if (pairs != null) {
      if (repeated && hasDistinctEdges()) {
        script.line("UNSET(" + orderedEnds() + ")");
      }
      pairs.connectedVertices().ifPresent(this::startComponents);
    }
  }

  private void startComponents(Quantity vertices) {
    boolean tree = requireNonNull(pairs).isTree();
    script.facts += 2;
    script.comment(
        tree
            ? "The edges form a tree: each joins two components."
            : "The edges connect all vertices.");
    String all = Script.plus(script.value(vertices), pairs.base());
    script.line("REPI(vertex, " + all + ") SET(up[vertex] = vertex) END");
    if (!tree) {
      script.line("SET(components = " + script.value(vertices) + ")");
    }
  }

  /** What follows the line of each round. */
  void inRound() {
    if (pairs == null) {
      return;
    }
    if (!pairs.isTree() && pairs.alwaysDiffer() && !isOrdered(pairs)) {
      script.facts++;
      script.line(
          "ASSERT(" + script.variable(pairs.first) + " != " + script.variable(pairs.second) + ")");
    }
    if (hasDistinctEdges()) {
      String a = script.variable(pairs.first);
      String b = script.variable(pairs.second);
      script.line(
          "IF (" + a + " < " + b + ") " + keepEnds(a, b) + " ELSE " + keepEnds(b, a) + " END");
    }
    if (pairs.connectedVertices().isPresent()) {
      joinComponents(pairs);
    }
  }

  /** Whether the bounds already put one end before the other. */
  private boolean isOrdered(PairFacts ends) {
    if (ends.second.type() != Column.Type.INTEGER) {
      return false;
    }
    IntegerRange range = new IntegerRange(ends.second, script);
    return Stream.concat(range.lower.stream(), range.upper.stream())
        .anyMatch(bound -> bound.earlier().equals(ends.first.value) && bound.offset() != 0);
  }

  private boolean hasDistinctEdges() {
    return pairs != null && !pairs.isTree() && pairs.areDistinctEdges() && !isOrdered(pairs);
  }

  private String end(String which) {
    return script.name(List.of(series, which), which);
  }

  private String orderedEnds() {
    return end("lo") + ", " + end("hi");
  }

  private String keepEnds(String low, String high) {
    String index = "[" + script.value(series.index) + "] = ";
    return "SET(" + end("lo") + index + low + ", " + end("hi") + index + high + ")";
  }

  private void joinComponents(PairFacts ends) {
    script.line(
        "SET(r1 = " + script.variable(ends.first) + ", r2 = " + script.variable(ends.second) + ")");
    for (String root : List.of("r1", "r2")) {
      script.line("WHILE(up[R] != R) SET(up[R] = up[up[R]]) SET(R = up[R]) END".replace("R", root));
    }
    if (ends.isTree()) {
      script.line("ASSERT(r1 != r2) SET(up[r1] = r2)");
    } else {
      script.line("IF (r1 != r2) SET(up[r1] = r2, components = components - 1) END");
    }
  }

  void after() {
    for (Column column : series.columns) {
      NumberWriter numbers = new NumberWriter(script, column);
      boolean implied = numbers.isStrictlySorted() || numbers.isGivenByIndex();
      if (script.fit.assertsFacts() && column.isDistinct() && !implied) {
        assertUnique(script.array(column), isPermutation(column) ? " # a permutation" : "");
      }
      WordWriter words = new WordWriter(script, column, false);
      for (String cell : words.rareCells()) {
        script.line("ASSERT(" + words.counter(cell) + " == 1) # exactly one " + cell);
      }
    }
    if (pairs == null || pairs.isTree()) {
      return;
    }
    if (hasDistinctEdges()) {
      assertUnique(orderedEnds(), " # no edge comes twice");
    } else if (pairs.areDistinctPairs()) {
      assertUnique(script.array(pairs.first) + ", " + script.array(pairs.second), "");
    }
    pairs.connectedVertices().ifPresent(unused -> script.line("ASSERT(components == 1)"));
  }

  private boolean isPermutation(Column column) {
    if (count == null || count.count().cost() != 0 || column.type() != Column.Type.INTEGER) {
      return false;
    }
    IntegerRange range = new IntegerRange(column, script);
    return range.upper.equals(Optional.of(new Bound(count.quantities().get(0), range.least - 1)));
  }

  private void assertUnique(String arrays, String remark) {
    script.facts++;
    String assertion = "ASSERT(UNIQUE(" + arrays + "))";
    String index = script.value(series.index);
    // A loop that never ran leaves its arrays undefined.
    boolean runs = series.shortest > 0 && count != null && count.count().isPositiveWithItsFields();
    script.line((runs ? assertion : "IF (" + index + " > 0) " + assertion + " END") + remark);
  }
}
