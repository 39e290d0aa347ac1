package dev.assay.report.html;

import static java.util.Objects.requireNonNull;

import dev.assay.contest.DifferingVerdicts;
import dev.assay.contest.Ranks;
import dev.assay.contest.Scoreboard;
import dev.assay.contest.Standings;
import dev.assay.history.Retried;
import dev.assay.history.RunCheck;
import dev.assay.io.Texts;
import dev.assay.model.Notice;
import dev.assay.model.Verdict;
import dev.assay.model.run.Finding;
import dev.assay.model.run.GradedSubmission;
import dev.assay.model.run.Run;
import dev.assay.model.run.ShrunkFailure;
import dev.assay.report.causes.Causes;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that index.html shows. */
public record IndexPage(
    Run run,
    String nextStep,
    String origin,
    List<String> overview,
    List<Finding> findings,
    List<ClassScores> classes,
    List<ReviewQueue> queues,
    List<RunCheck> failedChecks,
    List<RunCheck> knownFailures,
    List<Notice> unexpectedPasses,
    Retried retried,
    List<Notice> warnings,
    Causes causes,
    ChangeList changes,
    Scoreboard scoreboard,
    @Nullable Standings standings,
    Ranks.@Nullable Rejudge rejudge,
    @Nullable DifferingVerdicts differing,
    List<GroupTable> groups,
    List<Grid> grids,
    List<Shrunk> shrunk,
    FailureList failures,
    SourceListings sources,
    Links links,
    List<TimePlot> plots,
    List<String> files,
    List<Run> trend) {

  /** The most lines of any list of changes, checks or warnings. */
  public static final int LINES = 100;

  private static final int MOST_UNGROUPED = 10;

  /** The most contestants on the scoreboard. */
  public static final int CONTESTANTS = 1000;

  private static final Pattern ERROR = Pattern.compile("^[\\w.]*(Error|Exception)\\b|: error\\b");

  /** A submission with its smallest failing input. */
  public record Shrunk(GradedSubmission submission, ShrunkFailure failure) {}

  /** The length of the longest list under "Needs attention". */
  public int longestAttentionList() {
    return Stream.of(failedChecks, knownFailures, unexpectedPasses, retried.flaky(), warnings)
        .mapToInt(List::size)
        .max()
        .orElseThrow();
  }

  public static String headline(String message) {
    return Texts.cut(Texts.firstLine(message), 300);
  }

  /** A message in a few words: its first line, or the line of an error further down. */
  public static String gist(String message) {
    String line = message.lines().filter(ERROR.asPredicate()).findFirst().orElse(message);
    return Texts.cut(Texts.firstLine(line).strip(), 90);
  }

  public static String started(Run run) {
    return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT)
        .format(run.started().atOffset(ZoneOffset.UTC));
  }

  /** The tag beside the heading of a run that failed. */
  public String failure() {
    long checks = failedChecks.stream().filter(RunCheck::isCountedAsFailed).count();
    return checks > 0 ? Texts.count(checks, "check") + " failed" : "failed";
  }

  public long undecided() {
    return queues.stream().mapToLong(ReviewQueue::open).sum();
  }

  public boolean hasChanges() {
    return !changes.rows().isEmpty() || !findings.isEmpty();
  }

  /**
   * The failed checks that are about no single test of a reference, which its symptoms stand for if
   * there are many.
   */
  public List<RunCheck> listedChecks() {
    boolean grouped =
        causes.symptoms().stream().mapToLong(one -> one.group().count()).sum() > MOST_UNGROUPED;
    return failedChecks.stream()
        .filter(
            check ->
                !grouped || check.result() == null || !requireNonNull(check.result()).isFailedRun())
        .toList();
  }

  public static String passedPercent(Run of) {
    return Texts.number(
        Math.floor(1000.0 * of.totals().testsPassed() / Math.max(1, of.totals().tests())) / 10);
  }

  /** The verdicts that the grids have. */
  public Set<Verdict> verdicts() {
    return grids.stream()
        .flatMap(grid -> grid.rows().stream())
        .flatMap(row -> row.cells().stream())
        .map(Grid.Cell::verdict)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Whether it is a class's page, on which the scores come before the changes. */
  public boolean opensWithScores() {
    return !classes().isEmpty() && standings() == null;
  }
}
