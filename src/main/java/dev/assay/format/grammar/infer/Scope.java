package dev.assay.format.grammar.infer;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The fields that can be counts at some point of a layout, and those that already count. */
record Scope(List<Field> fields, Set<Field> used) {
  static final Scope EMPTY = new Scope(List.of(), Set.of());
  private static final int MOST_FIELDS = 12;

  Scope with(List<Field> more) {
    List<Field> all = new ArrayList<>(fields);
    all.addAll(more);
    while (all.size() > MOST_FIELDS) {
      // The first line and the latest ones are the likeliest to hold a count.
      all.remove(MOST_FIELDS / 3);
    }
    return new Scope(all, used);
  }

  Scope using(Count count) {
    Set<Field> all = new HashSet<>(used);
    all.addAll(count.fields());
    return new Scope(fields, all);
  }

  /** The same fields, with the uses that an inner scope made. */
  Scope after(Scope inner) {
    return new Scope(fields, inner.used);
  }

  boolean offers(Count count) {
    return fields.containsAll(count.fields());
  }

  /** Counts tend to be used once, and in the order in which they are given. */
  int cost(Count count) {
    if (count.fields().isEmpty()) {
      return count.cost();
    }
    Field field = count.fields().get(0);
    if (used.contains(field)) {
      return count.cost() + 2;
    }
    for (Field other : fields) {
      if (other.slot() == field.slot() && other.index() < field.index() && !used.contains(other)) {
        return count.cost() + 1;
      }
    }
    return count.cost();
  }
}
