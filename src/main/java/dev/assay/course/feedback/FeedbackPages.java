package dev.assay.course.feedback;

import dev.assay.contest.Scoreboard;
import dev.assay.io.FileNames;
import dev.assay.model.problem.Submission;
import dev.assay.model.run.GradedProblem;
import dev.assay.model.run.GradedSubmission;
import dev.assay.model.run.Review;
import dev.assay.model.run.RunView;
import dev.assay.model.run.ShrunkFailure;
import dev.assay.model.run.TestResult;
import dev.assay.model.run.TestWorth;
import dev.assay.report.html.Pages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes each student's page of a run. */
public final class FeedbackPages {
  private final RunView run;
  private final Disclosure disclosure;
  private final List<GradedProblem> problems;
  private final Map<String, List<GradedSubmission>> byContestant = new LinkedHashMap<>();
  private final Map<String, Double> maxScores = new HashMap<>();
  private final Map<String, Scoreboard.Row> rows = new HashMap<>();
  private final Set<Integer> guessed = new HashSet<>();
  private final Map<Integer, ShrunkFailure> shrunk = new HashMap<>();

  /** Pages about all the problems. */
  public FeedbackPages(RunView run, Disclosure disclosure) {
    this(run, disclosure, run.problems().stream().map(GradedProblem::name).toList());
  }

  public FeedbackPages(RunView run, Disclosure disclosure, List<String> problemNames) {
    this.run = run;
    this.disclosure = disclosure;

    Set<String> handedIn = new HashSet<>();
    for (GradedSubmission one : run.submissions()) {
      Submission.Author author = one.author();
      Double most = one.grade().maxScore();
      if (most != null) {
        maxScores.putIfAbsent(one.problem(), most);
      }
      if (author.isContestant() && problemNames.contains(one.problem())) {
        byContestant.computeIfAbsent(author.name(), unused -> new ArrayList<>()).add(one);
        handedIn.add(one.problem());
      }
    }
    problems = run.problems().stream().filter(one -> handedIn.contains(one.name())).toList();
    for (Scoreboard.Row row : Scoreboard.of(run).rows()) {
      rows.put(row.contestant(), row);
    }
    run.reviews().stream()
        .filter(review -> review.reason() == Review.Reason.GUESSED_ENTRY)
        .forEach(review -> guessed.add(review.submission()));
    for (ShrunkFailure one : disclosure.shrunk() ? run.shrunk() : List.<ShrunkFailure>of()) {
      if (one.pair() != null && (one.shareable() || disclosure.secrets())) {
        shrunk.put(one.submission(), one);
      }
    }
  }

  public void writeTo(Path folder) throws IOException {
    Set<String> taken = new HashSet<>();
    for (String contestant : byContestant.keySet()) {
      Files.write(
          folder.resolve(FileNames.free(contestant, taken) + ".html"), html(page(contestant, "")));
    }
  }

  public static byte[] html(FeedbackPage page) {
    return Pages.rendered("feedback/page.jte", page);
  }

  /** A contestant's page, with their grade as the course system has it, if that is known. */
  public FeedbackPage page(String contestant, String gradebook) {
    List<GradedSubmission> own = byContestant.getOrDefault(contestant, List.of());
    List<FeedbackPage.Part> parts =
        problems.stream().map(problem -> part(problem, own, rows.get(contestant))).toList();
    return new FeedbackPage(contestant, parts, gradebook, run.run().isPartial());
  }

  private FeedbackPage.Part part(
      GradedProblem problem, List<GradedSubmission> own, Scoreboard.@Nullable Row row) {
    GradedSubmission best = row == null ? null : row.best().get(problem.name());
    List<GradedSubmission> sent =
        own.stream()
            .filter(one -> one.problem().equals(problem.name()))
            .sorted(Comparator.comparing(one -> best == null || one.number() != best.number()))
            .toList();
    List<SubmissionFeedback> all = sent.stream().map(one -> feedback(problem, one)).toList();
    Double most = maxScores.get(problem.name());
    if (sent.stream().noneMatch(run.contest().ranked())) {
      return new FeedbackPage.Part(problem.name(), 0.0, most, null, all);
    }
    // Where the best of each subtask counts, the score may be more than that of any one submission.
    Double score =
        row == null || all.get(0).finalScore() == null
            ? all.get(0).finalScore()
            : row.score(problem.name());
    return new FeedbackPage.Part(
        problem.name(), score, most, all.get(0), all.subList(1, all.size()));
  }

  private SubmissionFeedback feedback(GradedProblem problem, GradedSubmission one) {
    List<TestResult> results = run.results(one.number());
    Map<Integer, TestWorth> worths =
        results.isEmpty()
            ? Map.of()
            : TestWorth.in(problem.scoring(), results.get(0).test().number());
    ShrunkFailure smallest = shrunk.get(one.number());
    TeacherCode teachers = new TeacherCode(results, run.sources(one.number()), disclosure);
    return new SubmissionFeedback(
        new SubmissionFeedback.Program(
            one.name(),
            one.entry(),
            one.language(),
            guessed.contains(one.number()),
            one.author().late()),
        problem,
        one.grade().verdict(),
        one.withheld().isPresent() ? null : one.finalScore(),
        ScoreSteps.of(one, results, problem.scoring(), maxScores.get(problem.name())),
        // The comment of a row without a score is the teacher's private note.
        one.isOverridden() ? one.adjustment().comment() : "",
        one.grade().groups(),
        SubmissionFeedback.whyNotRun(one.grade(), results, teachers),
        Advice.of(one.grade().verdict(), results, disclosure, problem),
        TestTable.of(one.grade(), results, worths, disclosure),
        ShownFailure.of(results, disclosure, teachers),
        smallest == null ? null : ShownFailure.of(smallest));
  }

  /** What the teacher who asked for smallest failing inputs should know. */
  public List<String> remarks() {
    if (!disclosure.shrunk()) {
      return List.of();
    } else if (run.run().settings().shrinkMillis() == 0) {
      return List.of("warning: the run was made without --shrink, so it has no inputs to show");
    }
    return run.shrunk().stream()
        .filter(one -> one.pair() != null && !shrunk.containsKey(one.submission()))
        .map(one -> run.submissions().get(one.submission()))
        .filter(one -> byContestant.getOrDefault(one.author().name(), List.of()).contains(one))
        .map(
            one ->
                "smallest input left out, as it is not fully shrunk or may give away a secret test: %s: %s"
                    .formatted(one.problem(), one.name()))
        .toList();
  }
}
