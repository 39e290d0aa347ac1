package dev.assay.store;

import static java.util.stream.Collectors.groupingBy;

import dev.assay.io.Lazy;
import dev.assay.model.Contest;
import dev.assay.model.EntryChoice;
import dev.assay.model.Flips;
import dev.assay.model.GradedProblem;
import dev.assay.model.GradedSubmission;
import dev.assay.model.GradedTest;
import dev.assay.model.GroupGrade;
import dev.assay.model.News;
import dev.assay.model.Notice;
import dev.assay.model.RankMoves;
import dev.assay.model.ResultSummary;
import dev.assay.model.Retry;
import dev.assay.model.Review;
import dev.assay.model.Run;
import dev.assay.model.RunView;
import dev.assay.model.ShrunkFailure;
import dev.assay.model.SourceFile;
import dev.assay.model.TestResult;
import dev.assay.model.TestWorth;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * Reads one run from the database, keeping what it has read for as long as memory allows. Whatever
 * is not as it was stored gives a {@link DamagedRun}.
 */
public final class StoredRun implements RunView {

  private final Database database;
  private final Run run;
  private final SealedRows rows;
  private final StoredTasks tasks;
  private final Lazy<List<GradedSubmission>> submissions;
  private final Lazy<List<GradedTest>> tests = new Lazy<>(this::readTests);

  private final Lazy<Map<Integer, List<Retry>>> retries =
      new Lazy<>(() -> readRetries().stream().collect(groupingBy(Retry::submission)));
  private final Lazy<Contest> contest = new Lazy<>(this::readContest);
  private final Lazy<Map<Integer, UUID>> sourceSets = new Lazy<>(this::readSourceSets);
  private final Map<Integer, SoftReference<List<TestResult>>> results = new HashMap<>();
  private final Map<Integer, Integer> taskChecksums = new HashMap<>();

  StoredRun(Database database, Run run) {
    this(database, run, StoredRun::readSubmissions);
  }

  private StoredRun(
      Database database, Run run, Function<StoredRun, List<GradedSubmission>> source) {
    this.database = database;
    this.run = run;
    rows = new SealedRows(database, run.id());
    tasks = new StoredTasks(database, run.id());
    submissions = new Lazy<>(() -> source.apply(this));
  }

  /** The same results under the run's newer state, without reading them again. */
  public StoredRun updated(Run newer) {
    return sharedWith(new StoredRun(database, newer));
  }

  /** The same results with other adjustments, which are not stored. */
  public RunView readjusted(List<GradedSubmission> adjusted) {
    return sharedWith(new StoredRun(database, run, unused -> adjusted));
  }

  private StoredRun sharedWith(StoredRun view) {
    view.results.putAll(results);
    view.taskChecksums.putAll(taskChecksums);
    return view;
  }

  @Override
  public Run run() {
    return run;
  }

  @Override
  public List<GradedProblem> problems() {
    return rows.read(RunTable.PROBLEM, RunRowMappers::problem);
  }

  @Override
  public List<Notice> notices() {
    return rows.read(RunTable.NOTICE, RunRowMappers::notice);
  }

  @Override
  public List<Review> reviews() {
    return rows.read(RunTable.REVIEW, RunRowMappers::review);
  }

  @Override
  public List<ShrunkFailure> shrunk() {
    return ShrunkFailures.read(rows);
  }

  @Override
  public Map<Integer, TestWorth> testWorths() {
    return FeedbackTables.worths(rows);
  }

  @Override
  public List<Flips> flips() {
    return rows.read(RunTable.FLIP, RunRowMappers::flips);
  }

  @Override
  public Contest contest() {
    return contest.get();
  }

  private Contest readContest() {
    return run.settings().submissions() == null ? Contest.NONE : StoredContest.read(rows);
  }

  @Override
  public Optional<RankMoves> rankMoves() {
    return rows.read(RunTable.REJUDGE, (row, unused) -> row.getInt("since")).stream()
        .findFirst()
        .map(since -> new RankMoves(since, rows.read(RunTable.RANK_MOVE, RunRowMappers::rankMove)));
  }

  /** Reads the retries anew, for a run that is still adding them. */
  public List<Retry> readRetries() {
    return rows.read(RunTable.RETRY, RunRowMappers::retry);
  }

  public List<EntryChoice> choices() {
    return rows.read(RunTable.CHOICE, RunRowMappers::choice);
  }

  @Override
  public News news() {
    Map<String, Set<String>> known = new HashMap<>();
    rows.read(RunTable.KNOWN, StoredRun::known).forEach(known::putAll);
    return new News(rows.read(RunTable.REGRESSION, RunRowMappers::regression), known);
  }

  private static Map<String, Set<String>> known(ResultSet row, int unused) throws SQLException {
    List<String> checks = List.of(row.getString("checks").split(ConclusionRecorder.SEPARATOR, -1));
    return Map.of(row.getString("problem"), Set.copyOf(checks));
  }

  List<ProblemComparison> comparisons() {
    return rows.read(
        RunTable.COMPARISON,
        (row, unused) ->
            new ProblemComparison(
                row.getString("problem"), row.getObject("compared_with", Integer.class)));
  }

  /** Reads the tests anew, in the order of their numbers, for a run that is still adding them. */
  public List<GradedTest> readTests() {
    List<GradedTest> found = rows.read(RunTable.TEST, StoredRun::nextTest);
    TestExtras.addTo(found, rows);
    return found;
  }

  private static GradedTest nextTest(ResultSet row, int number) throws SQLException {
    GradedTest test = RunRowMappers.test(row, number);
    if (test.number() != number) {
      throw new Mismatch("the table run_test");
    }
    return test;
  }

  @Override
  public List<GradedSubmission> submissions() {
    return submissions.get();
  }

  private List<GradedSubmission> readSubmissions() {
    Map<Integer, List<GroupGrade>> groups = StoredGroups.read(rows);
    Map<Integer, String> attachments = FeedbackTables.attachments(rows);
    return StoredAdjustments.addTo(
        rows.read(
            RunTable.SUBMISSION,
            (row, unused) -> RunRowMappers.submission(row, groups, attachments)),
        rows);
  }

  /**
   * Where each problem's overrides.csv is or would be, relative to the input folder if it is below
   * that. Runs of older releases have none.
   */
  public Map<String, Path> overridesFiles() {
    return StoredAdjustments.readFiles(rows);
  }

  @Override
  public List<SourceFile> sources(int submission) {
    UUID digest = sourceSets.get().get(submission);
    return digest == null
        ? List.of()
        : DamagedRun.whileReading(run.id(), () -> SourceSets.read(database, digest));
  }

  private Map<Integer, UUID> readSourceSets() {
    return SourceSets.digests(rows);
  }

  /** How a submission's build went, if it had one. */
  public Optional<ResultSummary> build(int submission) {
    return DamagedRun.whileReading(run.id(), () -> tasks.build(submission));
  }

  @Override
  public List<TestResult> results(int submission) {
    SoftReference<List<TestResult>> kept = results.get(submission);
    List<TestResult> found = kept == null ? null : kept.get();
    if (found == null) {
      found = readResults(submission, checksum -> taskChecksums.put(submission, checksum));
      addRetries(submission, found);
      results.put(submission, new SoftReference<>(found));
    }
    return found;
  }

  private void addRetries(int submission, List<TestResult> found) {
    Deque<Retry> left = new ArrayDeque<>(retries.get().getOrDefault(submission, List.of()));
    for (int i = 0; i < found.size() && !left.isEmpty(); i++) {
      if (found.get(i).test().number() == left.element().test()) {
        found.set(i, found.get(i).with(left.remove()));
      }
    }
  }

  /** Reads a submission's results anew, without retries, for a run that is still changing them. */
  public List<TestResult> readResults(int submission) {
    return readResults(submission, checksum -> {});
  }

  private List<TestResult> readResults(int submission, IntConsumer checksum) {
    return DamagedRun.whileReading(
        run.id(),
        () -> {
          StoredTasks.OfSubmission read = tasks.tests(submission);
          rows.checkTasks(submission, read.checksum());
          checksum.accept(read.checksum());
          return results(read.byTest());
        });
  }

  /** Empties the map as it goes, since a million tests have no room twice. */
  private List<TestResult> results(NavigableMap<Integer, List<TestResult.Part>> byTest) {
    List<TestResult> found = new ArrayList<>(byTest.size());
    while (!byTest.isEmpty()) {
      Map.Entry<Integer, List<TestResult.Part>> ofTest = byTest.pollFirstEntry();
      found.add(TestResult.of(tests.get().get(ofTest.getKey()), List.copyOf(ofTest.getValue())));
    }
    return found;
  }

  /** A seal over all that this view shows. */
  Seal seal() {
    List<Integer> ofTasks = new ArrayList<>();
    for (GradedSubmission submission : submissions()) {
      if (!taskChecksums.containsKey(submission.number())) {
        results(submission.number());
      }
      ofTasks.add(taskChecksums.get(submission.number()));
    }
    return rows.seal(ofTasks);
  }
}
