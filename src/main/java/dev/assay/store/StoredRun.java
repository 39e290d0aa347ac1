package dev.assay.store;

import static java.util.Objects.requireNonNull;

import dev.assay.model.CaseLog;
import dev.assay.model.Grade;
import dev.assay.model.GradedProblem;
import dev.assay.model.GradedSubmission;
import dev.assay.model.GradedTest;
import dev.assay.model.Notice;
import dev.assay.model.Once;
import dev.assay.model.Outcome;
import dev.assay.model.Run;
import dev.assay.model.RunView;
import dev.assay.model.Submission;
import dev.assay.model.TestResult;
import dev.assay.model.Verdict;
import java.lang.ref.SoftReference;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;

/** Reads one run from the database, keeping what it has read for as long as memory allows. */
public final class StoredRun implements RunView {
  private final JdbcTemplate jdbc;
  private final Once<Map<Integer, GradedTest>> tests = new Once<>(this::readTests);
  private final Once<List<GradedSubmission>> submissions = new Once<>(this::readSubmissions);
  private final Map<Integer, SoftReference<List<TestResult>>> results = new HashMap<>();
  private final Run run;

  StoredRun(JdbcTemplate jdbc, Run run) {
    this.jdbc = jdbc;
    this.run = run;
  }

  /** The same results under the run's newer state, without reading them again. */
  public StoredRun updated(Run newer) {
    StoredRun view = new StoredRun(jdbc, newer);
    view.results.putAll(results);
    return view;
  }

  @Override
  public Run run() {
    return run;
  }

  private <T> List<T> rows(String table, RowMapper<T> mapper) {
    return jdbc.query(
        "SELECT * FROM " + table + " WHERE id >= ? AND id < ? ORDER BY id",
        mapper,
        Ids.of(run.id(), 0),
        Ids.of(run.id() + 1, 0));
  }

  @Override
  public List<GradedProblem> problems() {
    return rows(
        "run_problem",
        (row, unused) ->
            new GradedProblem(
                row.getString("name"),
                row.getInt("time_limit_ms"),
                row.getString("time_origin"),
                row.getInt("memory_mib"),
                row.getString("limits"),
                row.getBoolean("minimize")));
  }

  @Override
  public List<Notice> notices() {
    return rows(
        "run_notice",
        (row, unused) ->
            new Notice(
                Notice.Level.valueOf(row.getString("level")),
                row.getString("problem"),
                row.getString("message")));
  }

  /** The tests by their numbers. */
  public Map<Integer, GradedTest> tests() {
    return tests.get();
  }

  /** Reads the tests anew, for a run that is still adding them. */
  public Map<Integer, GradedTest> readTests() {
    return rows(
            "run_test",
            (row, unused) ->
                new GradedTest(
                    Ids.number(row.getLong("id")),
                    row.getString("problem"),
                    row.getString("file"),
                    row.getBoolean("secret"),
                    row.getString("fault"),
                    row.getString("data"),
                    row.getString("arguments"),
                    row.getString("checker")))
        .stream()
        .collect(Collectors.toMap(GradedTest::number, test -> test));
  }

  @Override
  public List<GradedSubmission> submissions() {
    return submissions.get();
  }

  private List<GradedSubmission> readSubmissions() {
    return rows(
        "run_submission",
        (row, unused) ->
            new GradedSubmission(
                Ids.number(row.getLong("id")),
                row.getString("problem"),
                row.getString("name"),
                new Submission.Author(
                    Submission.Role.valueOf(row.getString("role")),
                    row.getString("contestant"),
                    row.getString("contestant_id"),
                    row.getBoolean("late")),
                row.getString("language"),
                row.getString("program"),
                row.getString("toolchain"),
                new Grade(
                    Verdict.valueOf(row.getString("verdict")),
                    row.getObject("score", Double.class),
                    row.getObject("max_score", Double.class),
                    row.getInt("tests"),
                    row.getInt("tests_passed"),
                    row.getObject("as_expected", Boolean.class),
                    row.getString("message"))));
  }

  /** How a submission's build went, if it had one. */
  public Optional<Outcome> build(int submission) {
    return jdbc
        .query(
            "SELECT "
                + OutcomeRows.COLUMNS
                + " FROM result WHERE id = (SELECT result FROM run_task WHERE id = ?)",
            (row, unused) -> OutcomeRows.read(row),
            Ids.of(run.id(), submission))
        .stream()
        .findFirst();
  }

  @Override
  public List<TestResult> results(int submission) {
    SoftReference<List<TestResult>> kept = results.get(submission);
    List<TestResult> found = kept == null ? null : kept.get();
    if (found == null) {
      found = readResults(submission);
      results.put(submission, new SoftReference<>(found));
    }
    return found;
  }

  /** Reads a submission's results anew, for a run that is still changing them. */
  public List<TestResult> readResults(int submission) {
    Map<Integer, List<TestResult.Part>> parts = new LinkedHashMap<>();
    jdbc.query(
        "SELECT "
            + OutcomeRows.COLUMNS
            + ", r.id, test, cached, case_log FROM run_task t LEFT JOIN result r ON r.id = t.result"
            + " WHERE t.id > ? AND t.id < ? ORDER BY t.id",
        (ResultSet row) -> {
          long id = row.getLong(12);
          byte[] log = row.getBytes(15);
          parts
              .computeIfAbsent(row.getInt(13), unused -> new ArrayList<>())
              .add(
                  new TestResult.Part(
                      id,
                      OutcomeRows.read(row),
                      row.getBoolean(14),
                      () -> new CaseLog(log != null ? log : largeLog(id))));
        },
        Ids.of(run.id(), submission),
        Ids.of(run.id(), submission + 1));
    List<TestResult> found = new ArrayList<>();
    parts.forEach(
        (test, ofTest) -> found.add(TestResult.of(requireNonNull(tests().get(test)), ofTest)));
    return found;
  }

  private byte[] largeLog(long id) {
    return requireNonNull(
        jdbc.queryForObject(
            "SELECT case_log FROM large_case_log WHERE result = ?", byte[].class, id));
  }
}
