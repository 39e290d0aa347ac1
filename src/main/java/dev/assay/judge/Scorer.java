package dev.assay.judge;

import static java.util.Objects.requireNonNull;

import dev.assay.language.Built;
import dev.assay.language.ProgramLoader;
import dev.assay.language.UnusableProgram;
import dev.assay.model.Data;
import dev.assay.model.Grade;
import dev.assay.model.Limits;
import dev.assay.model.Outcome;
import dev.assay.model.Points;
import dev.assay.model.Problem;
import dev.assay.model.ProgramSource;
import dev.assay.model.Scoring;
import dev.assay.model.Submission;
import dev.assay.model.Task;
import dev.assay.model.TestResult;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.sandbox.Facts;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a submission's results into its grade. */
public final class Scorer {
  static final double EPSILON = 1e-6;
  private static final double FULL_SHARE = 100;

  private final Problem problem;
  private final Judge judge;
  private final Supplier<ProgramLoader> loader;

  public Scorer(Problem problem, Judge judge, Supplier<ProgramLoader> loader) {
    this.problem = problem;
    this.judge = judge;
    this.loader = loader;
  }

  /** Grades a submission that has a result for each of the problem's tests. */
  public Grade grade(Submission submission, Outcome built, List<TestResult> results)
      throws IOException {
    Verdict verdict = built.verdict();
    String message = verdict == Verdict.AC ? "" : built.message();
    for (TestResult result : results) {
      boolean counts =
          !result.verdict().isDataFault()
              || submission.author().role() == Submission.Role.REFERENCE;
      if (counts && verdict.then(result.verdict()) != verdict) {
        verdict = result.verdict();
        message = result.test().file() + ": " + result.outcome().message();
      }
    }
    List<TestResult> gradable =
        results.stream()
            .filter(result -> !result.verdict().isDataFault() || result.outcome().passed() > 0)
            .toList();
    Map<String, Double> scores = new LinkedHashMap<>();
    if (gradable.isEmpty() && !results.isEmpty() && verdict == Verdict.AC) {
      verdict = results.get(0).verdict();
      message = "no test could be graded";
    } else if (verdict == Verdict.CE) {
      scores.putAll(isMinimized() ? Map.of() : Map.of("", 0.0));
    } else if (verdict != Verdict.JE && !gradable.isEmpty()) {
      try {
        verdict = score(verdict, results, gradable, scores);
      } catch (Score.Fault e) {
        verdict = Verdict.JE;
        message = requireNonNull(e.getMessage());
      }
    }
    Optional<String> miss =
        Expectations.missed(submission.expectations(), results, verdict, scores, bestScore());
    boolean judged =
        submission.author().role() != Submission.Role.CONTESTANT && verdict != Verdict.JE;
    boolean compiles =
        verdict != Verdict.CE
            || submission.expectations().stream()
                .anyMatch(one -> one.required().contains(Verdict.CE));
    Boolean asExpected = judged ? miss.isEmpty() && compiles && !verdict.isDataFault() : null;
    boolean jury = submission.author().role() == Submission.Role.JURY;
    return new Grade(
        verdict,
        scores.get(""),
        Double.isFinite(bestScore()) && !isMinimized() ? bestScore() : null,
        results.size(),
        (int) results.stream().filter(result -> result.verdict() == Verdict.AC).count(),
        asExpected,
        Texts.join(
            judged && jury ? miss.orElse("") : "",
            message,
            submission.note(),
            built.verdict() == Verdict.AC && !built.message().isEmpty()
                ? "compiler: " + built.message()
                : ""));
  }

  /** Fills in the scores, and gives the verdict as the problem's scoring has it. */
  private Verdict score(
      Verdict first,
      List<TestResult> results,
      List<TestResult> gradable,
      Map<String, Double> scores)
      throws IOException, Score.Fault {
    if (problem.scoring() instanceof Scoring.Legacy legacy) {
      Score score =
          new LegacyScorer(results, (args, input) -> runGrader(legacy, args, input))
              .score(legacy.root());
      if (score.verdict() == Verdict.AC || !legacy.minimize()) {
        scores.put("", score.verdict() == Verdict.AC ? score.value() : 0);
      }
      return score.verdict();
    } else if (problem.scoring() instanceof Scoring.Grouped grouped) {
      scores.putAll(new GroupScorer(results, grouped).scores());
      scores.put("", requireNonNull(scores.get("secret")));
      return first;
    }
    double earned = 0;
    for (TestResult result : gradable) {
      Points points = result.outcome().points();
      if (points != null && points.multiplier() && (points.value() < 0 || points.value() > 1)) {
        throw new Score.Fault(
            result.test().file() + ": the checker's multiplier is outside 0 to 1");
      }
      earned +=
          points != null && points.multiplier()
              ? points.value()
              : result.verdict() == Verdict.AC || result.verdict().isDataFault() ? 1 : 0;
    }
    scores.put("", FULL_SHARE * earned / gradable.size());
    return first;
  }

  private Facts runGrader(Scoring.Legacy legacy, List<String> args, String input)
      throws IOException, Score.Fault {
    ProgramSource source = legacy.grader();
    if (source == null) {
      throw new Score.Fault("a group asks for a custom grader, but graders/ has none");
    }
    try {
      Built built =
          judge
              .builder()
              .build(new Task.Build(loader.get().load(source).program(), Limits.COMPILER));
      if (built instanceof Built.Ready grader) {
        return judge
            .sandbox()
            .run(
                grader
                    .invocation(problem.limits().checker())
                    .withArgs(args)
                    .withInput(Data.of(input)));
      }
      throw new Score.Fault("the grader cannot be built: " + built.messages());
    } catch (UnusableProgram e) {
      throw new Score.Fault("the grader is unusable: " + e.getMessage());
    }
  }

  private boolean isMinimized() {
    return problem.scoring() instanceof Scoring.Legacy legacy && legacy.minimize();
  }

  private double bestScore() {
    if (problem.scoring() instanceof Scoring.Legacy legacy) {
      return legacy.minimize() ? legacy.root().lowest() : legacy.root().highest();
    }
    return problem.scoring() instanceof Scoring.Grouped grouped
        ? grouped.secret().maxScore()
        : FULL_SHARE;
  }

  /**
   * For each test, the name of the tests that {@code --fail-fast} leaves out once it has failed, or
   * nothing where later tests can still earn points.
   */
  public static Map<Integer, String> stopScopes(Problem problem) {
    Map<Integer, String> scopes = new HashMap<>();
    if (problem.scoring() instanceof Scoring.Legacy legacy) {
      addScopes(legacy.root(), scopes);
    } else if (problem.scoring() instanceof Scoring.Grouped grouped) {
      Stream.concat(Stream.of(grouped.secret()), grouped.secret().groups().stream())
          .filter(group -> group.aggregation() != Scoring.Aggregation.SUM)
          .forEach(group -> group.tests().forEach(test -> scopes.put(test, group.name())));
    } else {
      IntStream.range(0, problem.tests().size()).forEach(test -> scopes.put(test, ""));
    }
    return scopes;
  }

  private static void addScopes(Scoring.Group group, Map<Integer, String> scopes) {
    for (Scoring.Member member : group.members()) {
      if (member instanceof Scoring.Group inner) {
        addScopes(inner, scopes);
      } else if (group.stopsAtReject()) {
        scopes.put(((Scoring.Leaf) member).test(), group.name());
      }
    }
  }
}
