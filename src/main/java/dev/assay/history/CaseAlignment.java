package dev.assay.history;

import dev.assay.model.CaseLog;
import dev.assay.model.TestResult;
import dev.assay.model.Verdict;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the cases of one file in two runs by their content, so that a case that only moved is no
 * change. Both sides are streamed; only cases that have not met their partner yet are held.
 */
final class CaseAlignment {
  /** When this many cases are waiting, they are settled among themselves. */
  private static final int MOST_WAITING = 200_000;

  /** One side's view of a case. */
  record Case(long number, long fingerprint, Verdict verdict) {
    long input() {
      return fingerprint >>> CaseLog.ANSWER_BITS;
    }

    long answer() {
      return fingerprint & ((1 << CaseLog.ANSWER_BITS) - 1);
    }
  }

  /** Takes a case as it was and as it is; either may be missing. */
  interface Pairs {
    void accept(@Nullable Case before, @Nullable Case after) throws IOException;
  }

  private static final class Side {
    private final Iterator<TestResult.Part> parts;
    private final Map<Long, Deque<Case>> waiting = new HashMap<>();
    private CaseLog.@Nullable Cursor cursor;
    private long settledUnpaired;

    Side(List<TestResult.Part> parts) {
      this.parts = parts.iterator();
    }

    @Nullable Case next() {
      while (cursor == null || !cursor.next()) {
        if (!parts.hasNext()) {
          return null;
        }
        cursor = parts.next().log().get().cursor();
      }
      return new Case(cursor.number(), cursor.fingerprint(), cursor.verdict());
    }

    @Nullable Case take(long input) {
      Deque<Case> same = waiting.isEmpty() ? null : waiting.get(input);
      Case found = same == null ? null : same.poll();
      if (same != null && same.isEmpty()) {
        waiting.remove(input);
      }
      return found;
    }

    /** The waiting cases, by how many paired cases come before each. */
    SortedMap<Long, Deque<Case>> drainByGap() {
      SortedMap<Long, Deque<Case>> gaps = new TreeMap<>();
      for (Case one :
          waiting.values().stream()
              .flatMap(Deque::stream)
              .sorted(Comparator.comparingLong(Case::number))
              .toList()) {
        gaps.computeIfAbsent(one.number() - settledUnpaired++, unused -> new ArrayDeque<>())
            .add(one);
      }
      waiting.clear();
      return gaps;
    }
  }

  private final Side before;
  private final Side after;
  private final Pairs pairs;
  private int waiting;

  private CaseAlignment(List<TestResult.Part> before, List<TestResult.Part> after, Pairs pairs) {
    this.before = new Side(before);
    this.after = new Side(after);
    this.pairs = pairs;
  }

  static void align(List<TestResult.Part> before, List<TestResult.Part> after, Pairs pairs)
      throws IOException {
    new CaseAlignment(before, after, pairs).run();
  }

  private void run() throws IOException {
    for (Case a = before.next(), b = after.next();
        a != null || b != null;
        a = before.next(), b = after.next()) {
      if (a != null && b != null && a.input() == b.input() && waiting == 0) {
        pairs.accept(a, b);
        continue;
      }
      if (a != null) {
        meet(a, before, after);
      }
      if (b != null) {
        meet(b, after, before);
      }
      if (waiting > MOST_WAITING) {
        settle();
      }
    }
    settle();
  }

  private void meet(Case one, Side own, Side other) throws IOException {
    Case partner = other.take(one.input());
    if (partner == null) {
      own.waiting.computeIfAbsent(one.input(), unused -> new ArrayDeque<>(1)).add(one);
      waiting++;
    } else {
      waiting--;
      pairs.accept(own == before ? one : partner, own == before ? partner : one);
    }
  }

  /** Cases left over in the same gap between paired ones were edited; the others came or went. */
  private void settle() throws IOException {
    SortedMap<Long, Deque<Case>> old = before.drainByGap();
    for (Map.Entry<Long, Deque<Case>> gap : after.drainByGap().entrySet()) {
      Deque<Case> replaced = old.getOrDefault(gap.getKey(), new ArrayDeque<>());
      for (Case one : gap.getValue()) {
        pairs.accept(replaced.poll(), one);
      }
    }
    for (Deque<Case> gone : old.values()) {
      for (Case one : gone) {
        pairs.accept(one, null);
      }
    }
    waiting = 0;
  }
}
