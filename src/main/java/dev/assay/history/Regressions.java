package dev.assay.history;

import dev.assay.model.RunView;
import dev.assay.model.Verdict;
import java.io.IOException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;

/** Finds the cases that fail now, and passed the last time that they were really judged. */
public final class Regressions {
  /** Beyond this many failures with an unknown past, the rest are not traced further back. */
  private static final int MOST_TRACED = 100_000;

  private Regressions() {}

  /**
   * Looks through earlier runs, newest first, for as long as some failure's past is unknown: a run
   * may lack its problem, its submission or its answer.
   */
  public static ChangeDigest since(Iterator<? extends RunView> earlier, RunView now)
      throws IOException {
    ChangeDigest regressions = new ChangeDigest();
    Set<Change.Place> unknown = null;
    while (earlier.hasNext() && (unknown == null || !unknown.isEmpty())) {
      Set<Change.Place> traced = unknown;
      Set<Change.Place> still = new HashSet<>();
      RunDiff.compare(
          earlier.next(),
          now,
          change -> {
            if (traced != null && !traced.contains(change.place())) {
              return;
            }
            if (change.kind() == Change.Kind.REGRESSED) {
              regressions.accept(change);
            } else if (failsWithUnknownPast(change) && still.size() < MOST_TRACED) {
              still.add(change.place());
            }
          });
      unknown = still;
    }
    return regressions;
  }

  private static boolean failsWithUnknownPast(Change change) {
    Verdict before = change.before();
    Verdict after = change.after();
    boolean fails = after != null && after != Verdict.AC && after != Verdict.SKIPPED;
    return fails && (before == null || !before.isRejection());
  }
}
