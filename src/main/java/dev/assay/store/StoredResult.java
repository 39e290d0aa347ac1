package dev.assay.store;

import dev.assay.model.CaseLog;
import dev.assay.model.ResultSummary;
import java.sql.SQLException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A row of the table {@code result}, which was checked when it was read. */
final class StoredResult {
  static final String COLUMNS = SummaryColumns.NAMES + ", case_log, log_checksum, checksum";

  final long id;
  final ResultSummary summary;

  /** Null for a row of an earlier version. */
  final @Nullable Integer checksum;

  private final byte @Nullable [] smallLog;
  private final int logChecksum;

  /** Reads the {@link #COLUMNS} of the row that should have this id and key. */
  StoredResult(RowReader row, long id, @Nullable UUID key) throws SQLException {
    this.id = id;
    summary = SummaryColumns.read(row);
    smallLog = row.bytes();
    int ofLargeLog = row.smallNumber();
    logChecksum = smallLog == null ? ofLargeLog : RowChecksums.ofLog(smallLog);
    int stored = row.smallNumber();
    checksum = row.wasNull() ? null : stored;
    if (checksum != null && stored != RowChecksums.ofResult(id, key, summary, logChecksum)) {
      throw new Mismatch("result " + id);
    }
  }

  boolean hasLargeLog() {
    return smallLog == null;
  }

  /** Its cases. A large log is read and checked only now. */
  CaseLog log(Database database) {
    CaseLog log = new CaseLog(smallLog != null ? smallLog : largeLog(database));
    boolean sound =
        checksum == null
            ? isReadable(log)
            : smallLog != null || RowChecksums.ofLog(log.bytes()) == logChecksum;
    if (!sound) {
      throw new Mismatch("the case log of result " + id);
    }
    return log;
  }

  private byte[] largeLog(Database database) {
    return database
        .sql("SELECT case_log FROM large_case_log WHERE result = ?", id)
        .query((row, unused) -> row.getBytes("case_log"))
        .single();
  }

  /** All that can be checked of a log that has no checksum. */
  private static boolean isReadable(CaseLog log) {
    try {
      for (CaseLog.Cursor at = log.cursor(); at.next(); ) {
        at.verdict();
      }
      return true;
    } catch (IndexOutOfBoundsException e) {
      return false;
    }
  }
}
