package dev.assay.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads a row's columns from left to right. Finding each by its name would slow a large run. */
final class RowReader {
  private final ResultSet row;
  private int column;

  RowReader(ResultSet row) {
    this.row = row;
  }

  /** Zero for null. */
  long number() throws SQLException {
    return row.getLong(++column);
  }

  /** Zero for null. */
  int smallNumber() throws SQLException {
    return row.getInt(++column);
  }

  /** Zero for null. */
  double decimal() throws SQLException {
    return row.getDouble(++column);
  }

  /** Whether the last column was null. */
  boolean wasNull() throws SQLException {
    return row.wasNull();
  }

  boolean flag() throws SQLException {
    return row.getBoolean(++column);
  }

  String text() throws SQLException {
    return row.getString(++column);
  }

  byte @Nullable [] bytes() throws SQLException {
    return row.getBytes(++column);
  }

  @Nullable UUID uuid() throws SQLException {
    return (UUID) row.getObject(++column);
  }
}
