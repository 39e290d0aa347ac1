package dev.assay.history;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;

/** Counts changes, and keeps the first few of each kind. */
public final class ChangeDigest implements IOConsumer<Change> {
  private static final int KEPT = 100;

  private final Map<Change.Kind, Long> counts = new EnumMap<>(Change.Kind.class);
  private final Map<Change.Kind, List<Change>> first = new EnumMap<>(Change.Kind.class);

  @Override
  public void accept(Change change) {
    if (counts.merge(change.kind(), 1L, Long::sum) <= KEPT) {
      first.computeIfAbsent(change.kind(), unused -> new ArrayList<>()).add(change);
    }
  }

  public long count(Change.Kind kind) {
    return counts.getOrDefault(kind, 0L);
  }

  public long total() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The changes that matter most. */
  public List<Change> first(int most) {
    return first.values().stream().flatMap(List::stream).limit(most).toList();
  }

  /** Such as "2 regressed, 1 new". */
  public String summary() {
    return counts.isEmpty()
        ? "no changes"
        : counts.entrySet().stream()
            .map(entry -> entry.getValue() + " " + entry.getKey().label())
            .collect(joining(", "));
  }
}
