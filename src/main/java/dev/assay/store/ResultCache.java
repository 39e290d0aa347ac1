package dev.assay.store;

import static java.util.Objects.requireNonNull;

import dev.assay.model.ResultSummary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.RowCallbackHandler;

/** The stored results that a run may reuse, by the keys of their tasks. */
public final class ResultCache {
  private final Database database;
  private final long newestId;

  /** A result in the cache. */
  public record Hit(long id, ResultSummary summary) {}

  ResultCache(Database database, long newestId) {
    this.database = database;
    this.newestId = newestId;
  }

  public boolean isEmpty() {
    return newestId == 0;
  }

  static UUID uuid(String key) {
    return new UUID(
        Long.parseUnsignedLong(key, 0, 16, 16), Long.parseUnsignedLong(key, 16, 32, 16));
  }

  /** The newest result under each key that has one. */
  public Map<String, Hit> lookUp(List<String> keys) {
    Map<UUID, String> byUuid = new HashMap<>();
    keys.forEach(key -> byUuid.put(uuid(key), key));
    Map<String, Hit> found = new HashMap<>();
    RowCallbackHandler keepNewest =
        row -> {
          long id = row.getLong("id");
          if (id > 0 && id <= newestId) {
            String key = requireNonNull(byUuid.get(row.getObject("cache_key", UUID.class)));
            found.merge(
                key, new Hit(id, SummaryColumns.read(row)), (a, b) -> a.id() > b.id() ? a : b);
          }
        };
    database
        .sql(
            "SELECT id, cache_key, "
                + SummaryColumns.NAMES
                + " FROM UNNEST(CAST(? AS UUID ARRAY)) wanted(wanted_key) LEFT JOIN result ON"
                + " cache_key = wanted_key")
        .param(byUuid.keySet().toArray())
        .query(keepNewest);
    return found;
  }
}
