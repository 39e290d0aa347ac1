package dev.assay.store;

import dev.assay.model.CaseLog;
import dev.assay.model.ResultSummary;
import dev.assay.model.TestResult;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.jdbc.core.RowCallbackHandler;

/** Reads the tasks of a run with their results, and checks both. */
final class StoredTasks {
  private static final String QUERY =
      "SELECT t.id, test, result, cached, task_checksum, cache_key, "
          + StoredResult.COLUMNS
          + " FROM run_task t LEFT JOIN result r ON r.id = t.result WHERE t.id >= ? AND t.id < ?"
          + " ORDER BY t.id";

  private final Database database;
  private final int run;

  /** A submission's results by the numbers of their tests, and the checksum of them all. */
  record OfSubmission(NavigableMap<Integer, List<TestResult.Part>> byTest, int checksum) {}

  StoredTasks(Database database, int run) {
    this.database = database;
    this.run = run;
  }

  /** How a submission's build went, if it had one. */
  Optional<ResultSummary> build(int submission) {
    long id = RowIds.of(run, submission);
    return Optional.ofNullable(read(id, id + 1).byTest().firstEntry())
        .map(build -> build.getValue().get(0).summary());
  }

  /** All of a submission's tasks but its build. */
  OfSubmission tests(int submission) {
    return read(RowIds.of(run, submission) + 1, RowIds.of(run, submission + 1));
  }

  private OfSubmission read(long firstId, long endId) {
    NavigableMap<Integer, List<TestResult.Part>> byTest = new TreeMap<>();
    Checksum sum = new Checksum();
    RowCallbackHandler add = row -> add(new RowReader(row), byTest, sum);
    database.sql(QUERY, firstId, endId).query(add);
    return new OfSubmission(byTest, sum.value());
  }

  private void add(RowReader row, Map<Integer, List<TestResult.Part>> byTest, Checksum sum)
      throws SQLException {
    long task = row.number();
    int test = row.smallNumber();
    long id = row.number();
    boolean cached = row.flag();
    int ofTask = RowChecksums.ofTask(task, test, id, cached);
    if (row.smallNumber() != ofTask && !row.wasNull()) {
      throw new Mismatch("the table run_task");
    }
    UUID key = row.uuid();
    StoredResult result = new StoredResult(row, id, key);
    Integer ofResult = result.checksum;
    sum.add(ofTask).add(ofResult == null ? 0 : ofResult);
    Supplier<CaseLog> cases = () -> DamagedRun.whileReading(run, () -> result.log(database));
    byTest
        .computeIfAbsent(test, unused -> new ArrayList<>(1))
        .add(new TestResult.Part(id, result.summary, cached, cases));
  }
}
