package dev.assay.store;

import dev.assay.model.Points;
import dev.assay.model.ResultSummary;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The columns of the table {@code result} that hold a result's summary. */
final class SummaryColumns {
  static final String NAMES =
      "verdict, cases, passed, cpu_ms, wall_ms, memory_kib, close_to_limit, points,"
          + " points_multiply, message, worker";

  private SummaryColumns() {}

  static ResultSummary read(ResultSet row) throws SQLException {
    long cpu = row.getLong("cpu_ms");
    Usage usage =
        row.wasNull() ? null : new Usage(cpu, row.getLong("wall_ms"), row.getLong("memory_kib"));
    double value = row.getDouble("points");
    Points points = row.wasNull() ? null : new Points(value, row.getBoolean("points_multiply"));
    return new ResultSummary(
        Verdict.valueOf(row.getString("verdict")),
        row.getLong("cases"),
        row.getLong("passed"),
        usage,
        row.getBoolean("close_to_limit"),
        points,
        row.getString("message"),
        row.getString("worker"));
  }

  static Row row(ResultSummary summary) {
    Usage usage = summary.usage();
    Points points = summary.points();
    return new Row()
        .with("verdict", summary.verdict())
        .with("cases", summary.cases())
        .with("passed", summary.passed())
        .with("cpu_ms", usage == null ? null : usage.cpuMillis())
        .with("wall_ms", usage == null ? null : usage.wallMillis())
        .with("memory_kib", usage == null ? null : usage.memoryKib())
        .with("close_to_limit", summary.closeToLimit())
        .with("points", points == null ? null : points.value())
        .with("points_multiply", points != null && points.multiplier())
        .with("message", summary.message())
        .with("worker", summary.worker());
  }
}
