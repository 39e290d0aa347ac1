package dev.assay.store;

import dev.assay.model.Points;
import dev.assay.model.ResultSummary;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The columns of the table {@code result} that hold a result's summary. */
final class SummaryColumns {
  static final String NAMES =
      "verdict, cases, passed, cpu_ms, wall_ms, memory_kib, close_to_limit, points,"
          + " points_multiply, message, worker";

  private SummaryColumns() {}

  /** Reads the columns that {@link #NAMES} lists. */
  static ResultSummary read(RowReader row) throws SQLException {
    Verdict verdict = Verdict.valueOf(row.text());
    long cases = row.number();
    long passed = row.number();
    Usage usage = usage(row);
    boolean closeToLimit = row.flag();
    Points points = points(row);
    return new ResultSummary(
        verdict, cases, passed, usage, closeToLimit, points, row.text(), row.text());
  }

  private static @Nullable Usage usage(RowReader row) throws SQLException {
    long cpu = row.number();
    boolean absent = row.wasNull();
    long wall = row.number();
    long memory = row.number();
    return absent ? null : new Usage(cpu, wall, memory);
  }

  private static @Nullable Points points(RowReader row) throws SQLException {
    double value = row.decimal();
    boolean absent = row.wasNull();
    boolean multiplies = row.flag();
    return absent ? null : new Points(value, multiplies);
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
