package dev.assay.store;

import static java.util.Objects.requireNonNull;

import dev.assay.model.AssayException;
import dev.assay.model.Notice;
import dev.assay.model.Run;
import dev.assay.model.RunSettings;
import dev.assay.model.RunView;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.JdbcTemplate;

/** The runs of a workspace, and which of them is which. */
public final class Runs {
  private final Database database;
  private final JdbcTemplate jdbc;
  private final Path state;

  public Runs(Database database, Path state) {
    this.database = database;
    this.state = state;
    jdbc = database.jdbc();
  }

  private List<Run> select(String condition, Object... args) {
    return jdbc.query(
        "SELECT * FROM run WHERE " + condition,
        (row, unused) -> {
          Long graded = row.getObject("graded", Long.class);
          return new Run(
              row.getInt("id"),
              Run.Status.valueOf(row.getString("status")),
              Instant.ofEpochMilli(row.getLong("started")),
              graded == null ? null : Instant.ofEpochMilli(graded),
              row.getObject("compared_with", Integer.class),
              row.getString("engine"),
              StoredSettings.read(row.getString("settings"), state),
              row.getString("plan"),
              new Run.Totals(
                  row.getLong("tests"),
                  row.getLong("tests_passed"),
                  row.getLong("cases"),
                  row.getLong("cases_passed")));
        },
        args);
  }

  /** All runs that users can name, oldest first. */
  public List<Run> all() {
    return select("status <> 'RETIRED' ORDER BY id");
  }

  public Run get(int id) {
    return select("id = ?", id).get(0);
  }

  /** The last finished runs before one, oldest first. */
  public List<Run> before(int id, int most) {
    List<Run> runs =
        new ArrayList<>(
            select("status = 'FINISHED' AND id < ? ORDER BY id DESC LIMIT ?", id, most));
    Collections.reverse(runs);
    return runs;
  }

  public Optional<Run> latest() {
    return before(Integer.MAX_VALUE, 1).stream().findFirst();
  }

  public List<Run> unfinished() {
    return select("status = 'UNFINISHED' ORDER BY id");
  }

  public Optional<Run> baseline() {
    return select("id IN (SELECT run FROM baseline)").stream().findFirst();
  }

  /** Pins a run as the baseline, or none. */
  public void pin(Optional<Run> run) {
    database.atomically(
        () -> {
          jdbc.update("DELETE FROM baseline");
          run.ifPresent(pinned -> jdbc.update("INSERT INTO baseline VALUES (?)", pinned.id()));
        });
  }

  /**
   * The runs whose results users know of, newest first: nightly's since the baseline, then that,
   * else the latest.
   */
  public List<Run> announced(int most) {
    Optional<Run> baseline = baseline();
    List<Run> known =
        new ArrayList<>(
            select(
                "announced AND status = 'FINISHED' AND id > ? ORDER BY id DESC LIMIT ?",
                baseline.map(Run::id).orElse(0),
                most));
    baseline.or(() -> known.isEmpty() ? latest() : Optional.empty()).ifPresent(known::add);
    return known;
  }

  public void announce(Run run) {
    jdbc.update("UPDATE run SET announced = TRUE WHERE id = ?", run.id());
  }

  /** The finished run that an id, {@code latest} or {@code baseline} stands for. */
  public Run named(String name) {
    Run run =
        switch (name) {
          case "latest" ->
              latest()
                  .orElseThrow(
                      () -> AssayException.usage("no run has finished in this workspace yet"));
          case "baseline" ->
              baseline()
                  .orElseThrow(
                      () ->
                          AssayException.usage(
                              "there is no baseline; 'assay baseline RUN' pins one"));
          default ->
              all().stream()
                  .filter(one -> name.equals(Integer.toString(one.id())))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          AssayException.usage(
                              "there is no run '" + name + "'; 'assay history' lists them"));
        };
    if (run.status() != Run.Status.FINISHED) {
      throw AssayException.usage(
          "run "
              + run.id()
              + " did not finish"
              + (run.status() == Run.Status.UNFINISHED ? "; 'assay resume' continues it" : ""));
    }
    return run;
  }

  /** Begins a run whose id is at least {@code lowestId}. */
  public Run create(
      int lowestId, RunSettings settings, String engine, String plan, List<Notice> notices)
      throws IOException {
    int id =
        Math.max(
            lowestId,
            1
                + requireNonNull(
                    jdbc.queryForObject("SELECT COALESCE(MAX(id), 0) FROM run", Integer.class)));
    if (id > Ids.MAX_RUN) {
      throw AssayException.usage(
          "this workspace has had "
              + Ids.MAX_RUN
              + " runs, which is the limit; give other --state and --reports folders");
    }
    Integer comparedWith = baseline().or(this::latest).map(Run::id).orElse(null);
    database.atomically(
        () -> {
          jdbc.update(
              "INSERT INTO run (id, status, started, compared_with, engine, settings, plan) VALUES"
                  + " (?, 'UNFINISHED', ?, ?, ?, ?, ?)",
              id,
              System.currentTimeMillis(),
              comparedWith,
              engine,
              StoredSettings.write(settings),
              plan);
          for (int i = 0; i < notices.size(); i++) {
            Notice notice = notices.get(i);
            jdbc.update(
                "INSERT INTO run_notice VALUES (?, ?, ?, ?)",
                Ids.of(id, 0) + i,
                notice.level().name(),
                notice.problem(),
                notice.message());
          }
        });
    database.remember(id);
    return get(id);
  }

  public void setStatus(Run run, Run.Status status) {
    jdbc.update("UPDATE run SET status = ? WHERE id = ?", status.name(), run.id());
  }

  public StoredRun view(Run run) {
    return new StoredRun(jdbc, run);
  }

  /** The run that another's changes are measured against. */
  public Optional<RunView> comparedWith(Run run) {
    return Optional.ofNullable(run.comparedWith()).map(id -> view(get(id)));
  }

  public RunRecorder recorder(Run run) {
    return new RunRecorder(jdbc, run.id());
  }

  /**
   * Deletes runs, and the results that only they used. One that a kept run is compared with is
   * retired instead, so that the kept run's reports can still be written.
   */
  public void delete(List<Run> doomed) {
    doomed.forEach(run -> setStatus(run, Run.Status.RETIRED));
    String unneeded =
        "status = 'RETIRED' AND id NOT IN (SELECT compared_with FROM run WHERE status <> 'RETIRED'"
            + " AND compared_with IS NOT NULL) AND id NOT IN (SELECT run FROM baseline) AND id <"
            + " (SELECT MAX(id) FROM run)";
    for (Run run : select(unneeded)) {
      for (String table :
          List.of("run_task", "run_submission", "run_test", "run_notice", "run_problem")) {
        deleteInPortions(
            table + " WHERE id >= " + Ids.of(run.id(), 0) + " AND id < " + Ids.of(run.id() + 1, 0));
      }
      jdbc.update("DELETE FROM run WHERE id = ?", run.id());
    }
    Set<Long> used =
        new HashSet<>(jdbc.queryForList("SELECT DISTINCT result FROM run_task", Long.class));
    List<Long> unused =
        jdbc.queryForList("SELECT id FROM result", Long.class).stream()
            .filter(id -> !used.contains(id))
            .toList();
    for (int from = 0; from < unused.size(); from += RunRecorder.ROWS_A_COMMIT) {
      List<Object[]> ids =
          unused.subList(from, Math.min(unused.size(), from + RunRecorder.ROWS_A_COMMIT)).stream()
              .map(id -> new Object[] {id})
              .toList();
      database.atomically(
          () -> {
            jdbc.batchUpdate("DELETE FROM result WHERE id = ?", ids);
            jdbc.batchUpdate("DELETE FROM large_case_log WHERE result = ?", ids);
          });
    }
    database.compactOnClose();
  }

  private void deleteInPortions(String tableAndCondition) {
    int deleted;
    do {
      deleted =
          jdbc.update(
              "DELETE FROM "
                  + tableAndCondition
                  + " FETCH FIRST "
                  + RunRecorder.ROWS_A_COMMIT
                  + " ROWS ONLY");
    } while (deleted > 0);
  }
}
