package dev.assay.history;

import dev.assay.model.Verdict;
import java.util.Arrays;

/**
 * Cases that can be taken by some bits of their fingerprints, equal ones in the order in which they
 * were added. It is a hash table of arrays, as objects would take five times the memory.
 */
final class CaseBatch {
  private static final int NONE = -1;

  private final long mask;
  private final long[] fingerprints;
  private final long[] numbers;
  private final Verdict[] verdicts;
  private final int[] places;

  /** For each key, the last entry that has it. */
  private final int[] table;

  /** The untaken entries of a key form a ring, in which the last leads to the first. */
  private final int[] following;

  private int size;
  private int untaken;

  CaseBatch(int capacity, long mask) {
    this.mask = mask;
    fingerprints = new long[capacity];
    numbers = new long[capacity];
    verdicts = new Verdict[capacity];
    places = new int[capacity];
    following = new int[capacity];
    table = new int[Integer.highestOneBit(4 * capacity - 1)];
    clear();
  }

  void clear() {
    Arrays.fill(table, NONE);
    size = 0;
    untaken = 0;
  }

  boolean isFull() {
    return size == places.length;
  }

  boolean hasUntaken() {
    return untaken > 0;
  }

  /** Adds a case, with its place among all those of its file. None may have been taken yet. */
  void add(int place, CaseAlignment.Case one) {
    int entry = size++;
    untaken++;
    fingerprints[entry] = one.fingerprint();
    numbers[entry] = one.number();
    verdicts[entry] = one.verdict();
    places[entry] = place;
    int slot = slot(one.fingerprint());
    int last = table[slot];
    if (last == NONE) {
      following[entry] = entry;
    } else {
      following[entry] = following[last];
      following[last] = entry;
    }
    table[slot] = entry;
  }

  /** Takes the first entry that matches, or gives a negative number. */
  int take(long fingerprint) {
    int last = table[slot(fingerprint)];
    int first = last == NONE ? NONE : following[last];
    if (first != NONE) {
      following[last] = first == last ? NONE : following[first];
      untaken--;
    }
    return first;
  }

  private int slot(long fingerprint) {
    long key = fingerprint & mask;
    // The top bits of this product depend on all bits of the key.
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(table.length - 1L));
    while (table[slot] != NONE && (fingerprints[table[slot]] & mask) != key) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  int place(int entry) {
    return places[entry];
  }

  CaseAlignment.Case get(int entry) {
    return new CaseAlignment.Case(numbers[entry], fingerprints[entry], verdicts[entry]);
  }
}
