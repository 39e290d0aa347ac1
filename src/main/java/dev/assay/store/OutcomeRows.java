package dev.assay.store;

import dev.assay.model.Outcome;
import dev.assay.model.Points;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The columns of the table {@code result} that hold an outcome. */
final class OutcomeRows {
  static final String COLUMNS =
      "verdict, cases, passed, cpu_ms, wall_ms, memory_kib, close_to_limit, points,"
          + " points_multiply, message, worker";

  private OutcomeRows() {}

  /** Reads the columns, which are the first of the row. */
  static Outcome read(ResultSet row) throws SQLException {
    long cpu = row.getLong(4);
    Usage usage = row.wasNull() ? null : new Usage(cpu, row.getLong(5), row.getLong(6));
    double value = row.getDouble(8);
    Points points = row.wasNull() ? null : new Points(value, row.getBoolean(9));
    return new Outcome(
        Verdict.valueOf(row.getString(1)),
        row.getLong(2),
        row.getLong(3),
        usage,
        row.getBoolean(7),
        points,
        row.getString(10),
        row.getString(11));
  }

  /** Sets the columns, which are the first of the statement. */
  static void write(Outcome outcome, PreparedStatement row) throws SQLException {
    Usage usage = outcome.usage();
    Points points = outcome.points();
    row.setString(1, outcome.verdict().name());
    row.setLong(2, outcome.cases());
    row.setLong(3, outcome.passed());
    row.setObject(4, usage == null ? null : usage.cpuMillis());
    row.setObject(5, usage == null ? null : usage.wallMillis());
    row.setObject(6, usage == null ? null : usage.memoryKib());
    row.setBoolean(7, outcome.close());
    row.setObject(8, points == null ? null : points.value());
    row.setBoolean(9, points != null && points.multiplier());
    row.setString(10, outcome.message());
    row.setString(11, outcome.worker());
  }
}
