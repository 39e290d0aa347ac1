package dev.assay.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.model.Grade;
import dev.assay.model.GradedProblem;
import dev.assay.model.GradedSubmission;
import dev.assay.model.GradedTest;
import dev.assay.model.Notice;
import dev.assay.model.Outcome;
import dev.assay.model.Result;
import dev.assay.model.Run;
import dev.assay.model.Submission;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;

/** Writes one run's rows. A slot takes one result, so none can count twice. */
public final class RunRecorder {
  /** Larger transactions have been seen torn by a kill. */
  public static final int ROWS_A_COMMIT = 1000;

  /** The test of a submission's build. */
  public static final int NO_TEST = -1;

  private static final int LARGE_LOG_BYTES = 256;

  private final JdbcTemplate jdbc;
  private final int run;

  /** The place of a task in a run. */
  public record Slot(int submission, int task, int test) {}

  /** A result for a slot. */
  public sealed interface Entry {
    Slot slot();

    Outcome outcome();
  }

  /** A result that was just made, under the key of its task. */
  public record Fresh(Slot slot, String key, Result result) implements Entry {
    @Override
    public Outcome outcome() {
      return result.outcome();
    }
  }

  /** A result of an earlier run. */
  public record Reused(Slot slot, Known known) implements Entry {
    @Override
    public Outcome outcome() {
      return known.outcome();
    }
  }

  /** A result in the cache. */
  public record Known(long id, Outcome outcome) {}

  RunRecorder(JdbcTemplate jdbc, int run) {
    this.jdbc = jdbc;
    this.run = run;
  }

  private static UUID uuid(String key) {
    return new UUID(
        Long.parseUnsignedLong(key, 0, 16, 16), Long.parseUnsignedLong(key, 16, 32, 16));
  }

  /** The newest result under each key that has one, among those up to an id. */
  public Map<String, Known> lookUp(List<String> keys, long newestId) {
    Map<UUID, String> byUuid = new HashMap<>();
    keys.forEach(key -> byUuid.put(uuid(key), key));
    Map<String, Known> found = new HashMap<>();
    jdbc.query(
        "SELECT "
            + OutcomeRows.COLUMNS
            + ", id, cache_key FROM UNNEST(CAST(? AS UUID ARRAY)) wanted(wanted_key) LEFT JOIN"
            + " result ON cache_key = wanted_key",
        statement -> statement.setObject(1, byUuid.keySet().toArray()),
        (ResultSet row) -> {
          long id = row.getLong(12);
          if (id > 0 && id <= newestId) {
            found.merge(
                requireNonNull(byUuid.get(row.getObject(13, UUID.class))),
                new Known(id, OutcomeRows.read(row)),
                (a, b) -> a.id() > b.id() ? a : b);
          }
        });
    return found;
  }

  /** The id of the last result that earlier runs stored; 0 if there is none. */
  public long newestEarlierResult() {
    Long ownFirst =
        jdbc.queryForObject(
            "SELECT MIN(result) FROM run_task WHERE id >= ? AND id < ? AND NOT cached",
            Long.class,
            Ids.of(run, 0),
            Ids.of(run + 1, 0));
    return ownFirst == null ? newestResult() : ownFirst - 1;
  }

  private long newestResult() {
    return requireNonNullElse(jdbc.queryForObject("SELECT MAX(id) FROM result", Long.class), 0L);
  }

  /** The slots that already have a result. */
  public Set<Slot> filledSlots() {
    return new HashSet<>(
        jdbc.query(
            "SELECT id, test FROM run_task WHERE id >= ? AND id < ?",
            (row, unused) ->
                new Slot(
                    Ids.number(row.getLong(1)),
                    (int) (row.getLong(1) % Ids.MAX_TASKS),
                    row.getInt(2)),
            Ids.of(run, 0),
            Ids.of(run + 1, 0)));
  }

  public void add(List<Entry> entries, long jobExecution) {
    long newest = newestResult();
    jdbc.execute(
        (ConnectionCallback<Boolean>)
            connection -> {
              try (PreparedStatement result =
                      connection.prepareStatement(
                          "INSERT INTO result ("
                              + OutcomeRows.COLUMNS
                              + ", id, cache_key, case_log) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
                              + " ?, ?, ?, ?)");
                  PreparedStatement large =
                      connection.prepareStatement("MERGE INTO large_case_log VALUES (?, ?)");
                  PreparedStatement task =
                      connection.prepareStatement("INSERT INTO run_task VALUES (?, ?, ?, ?, ?)")) {
                long next = newest;
                for (Entry entry : entries) {
                  if (entry instanceof Fresh fresh) {
                    insert(fresh, ++next, result, large);
                  }
                  task.setLong(1, id(entry.slot()));
                  task.setInt(2, entry.slot().test());
                  task.setLong(3, entry instanceof Reused reused ? reused.known().id() : next);
                  task.setBoolean(4, entry instanceof Reused);
                  task.setLong(5, jobExecution);
                  task.executeUpdate();
                }
              }
              return true;
            });
  }

  /** Gives slots another result than they have. */
  public void replace(List<Entry> entries, long jobExecution) {
    entries.forEach(entry -> jdbc.update("DELETE FROM run_task WHERE id = ?", id(entry.slot())));
    add(entries, jobExecution);
  }

  private long id(Slot slot) {
    return Ids.of(run, slot.submission()) + slot.task();
  }

  private static void insert(
      Fresh fresh, long id, PreparedStatement result, PreparedStatement large) throws SQLException {
    byte[] log = fresh.result().log().bytes();
    if (log.length > LARGE_LOG_BYTES) {
      large.setLong(1, id);
      large.setBytes(2, log);
      large.executeUpdate();
    }
    OutcomeRows.write(fresh.outcome(), result);
    result.setLong(12, id);
    result.setObject(
        13, fresh.outcome().isReusable() && !fresh.key().isEmpty() ? uuid(fresh.key()) : null);
    result.setBytes(14, log.length > LARGE_LOG_BYTES ? null : log);
    result.executeUpdate();
  }

  public void addTests(List<GradedTest> tests) {
    jdbc.batchUpdate(
        "INSERT INTO run_test VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        tests.stream()
            .map(
                test ->
                    new Object[] {
                      Ids.of(run, test.number()),
                      test.problem(),
                      test.file(),
                      test.secret(),
                      test.fault(),
                      test.data(),
                      test.arguments(),
                      test.checker()
                    })
            .toList());
  }

  public void addSubmissions(List<GradedSubmission> submissions) {
    for (GradedSubmission one : submissions) {
      Submission.Author author = one.author();
      Grade grade = one.grade();
      jdbc.update(
          "MERGE INTO run_submission VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
          Ids.of(run, one.number()),
          one.problem(),
          one.name(),
          author.role().name(),
          author.name(),
          author.id(),
          author.late(),
          one.language(),
          one.program(),
          one.toolchain(),
          grade.verdict().name(),
          grade.score(),
          grade.maxScore(),
          grade.tests(),
          grade.testsPassed(),
          grade.asExpected(),
          grade.message());
    }
  }

  /** Closes the run's results: nothing about them changes after this. */
  public void complete(List<GradedProblem> problems, List<Notice> lateNotices, Run.Totals totals) {
    for (int i = 0; i < problems.size(); i++) {
      GradedProblem problem = problems.get(i);
      jdbc.update(
          "MERGE INTO run_problem VALUES (?, ?, ?, ?, ?, ?, ?)",
          Ids.of(run, i),
          problem.name(),
          problem.timeLimitMillis(),
          problem.timeOrigin(),
          problem.memoryMib(),
          problem.limits(),
          problem.minimize());
    }
    for (int i = 0; i < lateNotices.size(); i++) {
      Notice notice = lateNotices.get(i);
      jdbc.update(
          "MERGE INTO run_notice VALUES (?, ?, ?, ?)",
          Ids.of(run, 1) + i,
          notice.level().name(),
          notice.problem(),
          notice.message());
    }
    jdbc.update(
        "UPDATE run SET graded = ?, tests = ?, tests_passed = ?, cases = ?, cases_passed = ? WHERE"
            + " id = ?",
        System.currentTimeMillis(),
        totals.tests(),
        totals.testsPassed(),
        totals.cases(),
        totals.casesPassed(),
        run);
  }
}
