package dev.assay.report.html;

import dev.assay.history.FairOrder;
import dev.assay.io.Texts;
import dev.assay.model.Verdict;
import dev.assay.model.problem.Submission;
import dev.assay.model.run.GradedProblem;
import dev.assay.model.run.GradedSubmission;
import dev.assay.model.run.RunView;
import dev.assay.model.run.TestResult;
import dev.assay.model.run.TestTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The CPU times of one problem's submissions, as shares of their tests' limits. */
public record TimePlot(GradedProblem problem, List<Row> rows, int leftOut, double width) {
  private static final int ROWS_ON_PAGE = 600;
  private static final int LEAST_ROWS = 25;
  private static final int MOST_ROWS = 250;

  /**
   * The plot reaches to so many times the limit, or to the wider figure if a jury program was run
   * that long.
   */
  private static final double WIDTH = 1.25;

  private static final double WIDE = 2.25;

  /** The parts of the plot, in their order. Each gets a share of the rows. */
  public enum Part {
    ACCEPTED_JURY("Jury, accepted"),
    OTHER_JURY("Jury, not accepted"),
    ACCEPTED("Accepted"),
    OTHER("Not accepted");

    public final String title;

    Part(String title) {
      this.title = title;
    }
  }

  /** One submission, with the result that took most of its limit. */
  public record Row(GradedSubmission submission, Part part, TestTime slowest, List<Dot> dots) {}

  /** The tests at one percentage of the plot's width, of which the gravest is named. */
  public record Dot(int percent, TestTime named, int others, @Nullable String anchor) {
    public String title() {
      return named.file()
          + ": "
          + named.verdict()
          + ", "
          + Texts.seconds(named.millis())
          + " of CPU time"
          + (named.waited() ? ", stopped while it waited" : "")
          + (others > 0 ? " (and " + Texts.count(others, "other test") + " here)" : "");
    }

    private Dot with(Dot later) {
      boolean graver = named.verdict().then(later.named.verdict()) != named.verdict();
      boolean slower =
          named.verdict() == later.named.verdict() && later.named.millis() > named.millis();
      Dot shown = graver || slower ? later : this;
      return new Dot(percent, shown.named, others + 1, shown.anchor);
    }
  }

  static TimePlot of(RunView run, GradedProblem problem, int problemsOnPage, FailureList failures) {
    Comparator<Row> order =
        Comparator.comparing(Row::part).thenComparingDouble(row -> -row.slowest().share());
    boolean wide =
        run.submissions(problem).stream()
            .filter(one -> one.author().role() == Submission.Role.JURY)
            .flatMap(one -> run.results(one.number()).stream())
            .anyMatch(result -> result.millis().orElse(0) > 1.4 * problem.timeLimit().millis());
    double width = wide ? WIDE : WIDTH;
    List<Row> all =
        run.submissions(problem).stream()
            .flatMap(one -> row(one, run.results(one.number()), problem, width, failures).stream())
            .sorted(order)
            .toList();
    int height = Math.min(MOST_ROWS, Math.max(LEAST_ROWS, ROWS_ON_PAGE / problemsOnPage));
    List<Row> rows =
        FairOrder.byTurns(all, Row::part).stream().limit(height).sorted(order).toList();
    return new TimePlot(problem, rows, all.size() - rows.size(), width);
  }

  /** A mark on the time axis. */
  public record Tick(long percent, String label, boolean isLimit) {}

  public List<Tick> ticks() {
    double step = width == WIDE ? 0.5 : 0.25;
    return DoubleStream.iterate(0, share -> share < width, share -> share + step)
        .mapToObj(
            share ->
                new Tick(
                    Math.round(100 * share / width),
                    Texts.seconds(Math.round(share * problem.timeLimit().millis())),
                    share == 1))
        .toList();
  }

  /**
   * How far the jury's programs are from the limit on both sides; empty without an accepted one.
   */
  public String margin() {
    Optional<Row> quickestSlow =
        rows(Part.OTHER_JURY).stream()
            .filter(row -> row.slowest().verdict() == Verdict.TLE && !row.slowest().waited())
            .min(Comparator.comparingDouble(row -> row.slowest().share()));
    return rows(Part.ACCEPTED_JURY).stream()
        .findFirst()
        .map(
            row ->
                "The slowest accepted program takes "
                    + row.slowest().ofLimit()
                    + " of the limit"
                    + quickestSlow
                        .map(
                            slow ->
                                ", and the quickest of those that time out "
                                    + slow.slowest().ofLimit())
                        .orElse("")
                    + ".")
        .orElse("");
  }

  private static Optional<Row> row(
      GradedSubmission submission,
      List<TestResult> results,
      GradedProblem problem,
      double width,
      FailureList failures) {
    SortedMap<Integer, Dot> dots = new TreeMap<>();
    for (TestResult result : results) {
      TestTime.of(result, problem)
          .map(
              time ->
                  new Dot(
                      (int) Math.min(100, 100 * time.share() / width),
                      time,
                      0,
                      failures.find(submission, result)))
          .ifPresent(dot -> dots.merge(dot.percent(), dot, Dot::with));
    }
    // Failures are drawn last, so that no accepted test covers one.
    List<Dot> drawn =
        dots.values().stream()
            .sorted(Comparator.comparing(dot -> dot.named().verdict() != Verdict.AC))
            .toList();
    return TestTime.slowest(results, problem)
        .map(slowest -> new Row(submission, part(submission), slowest, drawn));
  }

  private static Part part(GradedSubmission submission) {
    boolean accepted = submission.grade().passesAll();
    if (submission.author().role() == Submission.Role.CONTESTANT) {
      return accepted ? Part.ACCEPTED : Part.OTHER;
    }
    return accepted ? Part.ACCEPTED_JURY : Part.OTHER_JURY;
  }

  public List<Row> rows(Part part) {
    return rows.stream().filter(row -> row.part() == part).toList();
  }

  public boolean hasWaiting() {
    return rows.stream().flatMap(row -> row.dots().stream()).anyMatch(dot -> dot.named().waited());
  }
}
