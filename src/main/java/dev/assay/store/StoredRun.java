package dev.assay.store;

import static java.util.Objects.requireNonNull;

import dev.assay.io.Lazy;
import dev.assay.model.CaseLog;
import dev.assay.model.EntryChoice;
import dev.assay.model.Grade;
import dev.assay.model.GradedProblem;
import dev.assay.model.GradedSubmission;
import dev.assay.model.GradedTest;
import dev.assay.model.Notice;
import dev.assay.model.ResultSummary;
import dev.assay.model.Review;
import dev.assay.model.Run;
import dev.assay.model.RunView;
import dev.assay.model.Submission;
import dev.assay.model.TestResult;
import dev.assay.model.Verdict;
import java.lang.ref.SoftReference;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads one run from the database, keeping what it has read for as long as memory allows. */
public final class StoredRun implements RunView {
  private final Database database;
  private final Run run;
  private final Lazy<Map<Integer, GradedTest>> tests = new Lazy<>(this::readTests);
  private final Lazy<List<GradedSubmission>> submissions = new Lazy<>(this::readSubmissions);
  private final Map<Integer, SoftReference<List<TestResult>>> results = new HashMap<>();

  StoredRun(Database database, Run run) {
    this.database = database;
    this.run = run;
  }

  /** The same results under the run's newer state, without reading them again. */
  public StoredRun updated(Run newer) {
    StoredRun view = new StoredRun(database, newer);
    view.results.putAll(results);
    return view;
  }

  @Override
  public Run run() {
    return run;
  }

  private JdbcClient.StatementSpec select(String columns, String table) {
    String sql = "SELECT " + columns + " FROM " + table + " WHERE id >= ? AND id < ? ORDER BY id";
    return database.sql(sql, RowIds.of(run.id(), 0), RowIds.of(run.id() + 1, 0));
  }

  @Override
  public List<GradedProblem> problems() {
    String columns =
        "name, time_limit_ms AS time_limit_millis, time_origin, memory_mib, limits, minimize";
    return select(columns, "run_problem").query(GradedProblem.class).list();
  }

  @Override
  public List<Notice> notices() {
    return select("level, problem, message", "run_notice").query(Notice.class).list();
  }

  @Override
  public List<Review> reviews() {
    return select("id, reason, message", "run_review").query(StoredRun::review).list();
  }

  private static Review review(ResultSet row, int unused) throws SQLException {
    Review.Reason reason = Review.Reason.valueOf(row.getString("reason"));
    return new Review(RowIds.number(row.getLong("id")), reason, row.getString("message"));
  }

  public List<EntryChoice> choices() {
    return select("id, candidate, guess", "run_choice").query(StoredRun::choice).list();
  }

  private static EntryChoice choice(ResultSet row, int unused) throws SQLException {
    return new EntryChoice(
        RowIds.number(row.getLong("id")), row.getInt("candidate"), row.getString("guess"));
  }

  /** Reads the tests anew, by their numbers, for a run that is still adding them. */
  public Map<Integer, GradedTest> readTests() {
    String columns = "id, problem, file, secret, fault, data, arguments, checker";
    return select(columns, "run_test").query(StoredRun::test).list().stream()
        .collect(Collectors.toMap(GradedTest::number, test -> test));
  }

  private static GradedTest test(ResultSet row, int unused) throws SQLException {
    return new GradedTest(
        RowIds.number(row.getLong("id")),
        row.getString("problem"),
        row.getString("file"),
        row.getBoolean("secret"),
        row.getString("fault"),
        row.getString("data"),
        row.getString("arguments"),
        row.getString("checker"));
  }

  @Override
  public List<GradedSubmission> submissions() {
    return submissions.get();
  }

  private List<GradedSubmission> readSubmissions() {
    String columns =
        "id, problem, name, role, contestant, contestant_id, late, language, entry, program,"
            + " toolchain, verdict, score, max_score, tests, tests_passed, as_expected, message";
    return select(columns, "run_submission").query(StoredRun::submission).list();
  }

  private static GradedSubmission submission(ResultSet row, int unused) throws SQLException {
    return new GradedSubmission(
        RowIds.number(row.getLong("id")),
        row.getString("problem"),
        row.getString("name"),
        new Submission.Author(
            Submission.Role.valueOf(row.getString("role")),
            row.getString("contestant"),
            row.getString("contestant_id"),
            row.getBoolean("late")),
        row.getString("language"),
        row.getString("entry"),
        row.getString("program"),
        row.getString("toolchain"),
        new Grade(
            Verdict.valueOf(row.getString("verdict")),
            row.getObject("score", Double.class),
            row.getObject("max_score", Double.class),
            row.getInt("tests"),
            row.getInt("tests_passed"),
            row.getObject("as_expected", Boolean.class),
            row.getString("message")));
  }

  /** How a submission's build went, if it had one. */
  public Optional<ResultSummary> build(int submission) {
    String sql =
        "SELECT "
            + SummaryColumns.NAMES
            + " FROM result WHERE id = (SELECT result FROM run_task WHERE id = ?)";
    long id = RowIds.of(run.id(), submission);
    return database.sql(sql, id).query((row, unused) -> SummaryColumns.read(row)).optional();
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
    RowCallbackHandler addPart =
        row -> parts.computeIfAbsent(row.getInt("test"), test -> new ArrayList<>()).add(part(row));
    database
        .sql(
            "SELECT result, test, cached, case_log, "
                + SummaryColumns.NAMES
                + " FROM run_task t LEFT JOIN result r ON r.id = t.result WHERE t.id > ? AND t.id <"
                + " ? ORDER BY t.id",
            RowIds.of(run.id(), submission),
            RowIds.of(run.id(), submission + 1))
        .query(addPart);
    List<TestResult> found = new ArrayList<>();
    parts.forEach(
        (test, ofTest) -> found.add(TestResult.of(requireNonNull(tests.get().get(test)), ofTest)));
    return found;
  }

  private TestResult.Part part(ResultSet row) throws SQLException {
    long id = row.getLong("result");
    byte[] log = row.getBytes("case_log");
    Supplier<CaseLog> cases = () -> new CaseLog(log != null ? log : largeLog(id));
    return new TestResult.Part(id, SummaryColumns.read(row), row.getBoolean("cached"), cases);
  }

  private byte[] largeLog(long id) {
    return database
        .sql("SELECT case_log FROM large_case_log WHERE result = ?", id)
        .query((row, unused) -> row.getBytes("case_log"))
        .single();
  }
}
