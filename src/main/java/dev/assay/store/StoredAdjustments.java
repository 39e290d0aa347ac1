package dev.assay.store;

import dev.assay.model.Adjustment;
import dev.assay.model.GradedSubmission;
import dev.assay.model.LatePenalty;
import dev.assay.model.ScoreOverride;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables of a run's overrides and late penalties. */
final class StoredAdjustments {
  private record Basis(@Nullable Double computed, @Nullable String moodleStatus) {}

  private StoredAdjustments() {}

  /** Also removes what an earlier execution of the run wrote for these submissions. */
  static void write(Database database, int run, List<? extends GradedSubmission> submissions) {
    if (submissions.isEmpty()) {
      return;
    }
    IntSummaryStatistics numbers =
        submissions.stream().mapToInt(GradedSubmission::number).summaryStatistics();
    for (RunTable table : List.of(RunTable.ADJUSTMENT, RunTable.ADJUSTMENT_BASIS)) {
      database
          .sql(
              "DELETE FROM " + table.table + " WHERE id >= ? AND id <= ?",
              RowIds.of(run, numbers.getMin()),
              RowIds.of(run, numbers.getMax()))
          .update();
    }
    List<Row> rows = new ArrayList<>();
    List<Row> bases = new ArrayList<>();
    for (GradedSubmission one : submissions) {
      if (!one.adjustment().isNone()) {
        rows.add(row(one.adjustment()).with("id", RowIds.of(run, one.number())));
        bases.add(basisRow(one.adjustment()).with("id", RowIds.of(run, one.number())));
      }
    }
    database.insert(RunTable.ADJUSTMENT.table, rows);
    database.insert(RunTable.ADJUSTMENT_BASIS.table, bases);
  }

  private static Row basisRow(Adjustment adjustment) {
    ScoreOverride override = adjustment.override();
    return new Row()
        .with("computed_score", override == null ? null : override.computed())
        .with("moodle_status", adjustment.moodleStatus());
  }

  private static Row row(Adjustment adjustment) {
    ScoreOverride override = adjustment.override();
    LatePenalty late = adjustment.late();
    return new Row()
        .with("override_score", adjustment.givenScore())
        .with("override_comment", override == null ? null : override.comment())
        .with("override_program", override == null ? null : override.program())
        .with("late_percent", late == null ? null : late.percent())
        .with("late_reason", late == null ? null : late.reason());
  }

  /** The submissions with their adjustments. */
  static List<GradedSubmission> addTo(List<GradedSubmission> submissions, SealedRows rows) {
    Map<Integer, Adjustment> found = new HashMap<>();
    rows.read(
            RunTable.ADJUSTMENT,
            (row, unused) -> Map.entry(RowIds.number(row.getLong("id")), adjustment(row)))
        .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
    Map<Integer, Basis> bases = new HashMap<>();
    rows.read(
            RunTable.ADJUSTMENT_BASIS,
            (row, unused) -> Map.entry(RowIds.number(row.getLong("id")), basis(row)))
        .forEach(entry -> bases.put(entry.getKey(), entry.getValue()));
    List<GradedSubmission> adjusted = new ArrayList<>();
    for (GradedSubmission one : submissions) {
      // A run stored without bases has only its own score to go by.
      Basis basis = bases.getOrDefault(one.number(), new Basis(one.grade().score(), null));
      adjusted.add(one.with(joined(found.getOrDefault(one.number(), Adjustment.NONE), basis)));
    }
    return List.copyOf(adjusted);
  }

  private static Basis basis(ResultSet row) throws SQLException {
    return new Basis(row.getObject("computed_score", Double.class), row.getString("moodle_status"));
  }

  private static Adjustment joined(Adjustment adjustment, Basis basis) {
    ScoreOverride override = adjustment.override();
    return new Adjustment(
        override == null ? null : override.withComputed(basis.computed()),
        adjustment.late(),
        basis.moodleStatus());
  }

  private static Adjustment adjustment(ResultSet row) throws SQLException {
    String comment = row.getString("override_comment");
    Double score = row.getObject("override_score", Double.class);
    Double percent = row.getObject("late_percent", Double.class);
    return new Adjustment(
        comment == null
            ? null
            : new ScoreOverride(score, comment, row.getString("override_program")),
        percent == null ? null : new LatePenalty(percent, row.getString("late_reason")));
  }

  static void writeFiles(Database database, int run, Map<String, Path> files) {
    List<Row> rows = new ArrayList<>();
    files.forEach(
        (problem, path) ->
            rows.add(
                new Row()
                    .with("id", RowIds.of(run, rows.size()))
                    .with("problem", problem)
                    .with("path", path.toString())));
    database.merge(RunTable.OVERRIDES_FILE.table, rows);
  }

  static Map<String, Path> readFiles(SealedRows rows) {
    Map<String, Path> files = new HashMap<>();
    rows.read(
            RunTable.OVERRIDES_FILE,
            (row, unused) -> Map.entry(row.getString("problem"), Path.of(row.getString("path"))))
        .forEach(entry -> files.put(entry.getKey(), entry.getValue()));
    return files;
  }
}
