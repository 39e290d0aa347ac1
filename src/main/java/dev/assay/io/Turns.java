package dev.assay.io;

import java.util.ArrayList;
import java.util.List;

/** Merges lists so that each gets its turn. */
public final class Turns {
  private Turns() {}

  /** The first item of each list, then the second of each, and so on. */
  public static <T> List<T> take(List<List<T>> lists) {
    List<T> all = new ArrayList<>();
    int longest = lists.stream().mapToInt(List::size).max().orElse(0);
    for (int turn = 0; turn < longest; turn++) {
      for (List<T> list : lists) {
        if (turn < list.size()) {
          all.add(list.get(turn));
        }
      }
    }
    return all;
  }
}
