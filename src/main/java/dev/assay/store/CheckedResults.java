package dev.assay.store;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Results that this process has read and checked. They never change, and a run that reuses one
 * would read it twice more: for its own reports, and as the earlier run's.
 */
final class CheckedResults {
  private static final int MOST = 20_000;

  private final Map<Long, StoredResult> byId = new HashMap<>();

  void add(StoredResult result) {
    if (byId.size() < MOST) {
      byId.put(result.id, result);
    }
  }

  @Nullable StoredResult find(long id) {
    return byId.get(id);
  }

  boolean isEmpty() {
    return byId.isEmpty();
  }

  /** The id of a deleted result may be given again. */
  void forgetAll() {
    byId.clear();
  }
}
