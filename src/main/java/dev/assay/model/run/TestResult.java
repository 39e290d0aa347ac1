package dev.assay.model.run;

import dev.assay.io.Texts;
import dev.assay.model.Points;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import dev.assay.model.task.CaseLog;
import dev.assay.model.task.FailureDetail;
import dev.assay.model.task.NearMiss;
import dev.assay.model.task.ResultSummary;
import dev.assay.model.task.UnitFailure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One submission's result on one test file, put together from the tasks that covered it.
 *
 * @param retry null unless it failed and was run again
 */
public record TestResult(
    GradedTest test,
    ResultSummary summary,
    boolean cached,
    List<Part> parts,
    @Nullable Retry retry) {
  /**
   * One task's share. Its cases are loaded when asked for.
   *
   * @param id the same for results that a run took from the cache
   */
  public record Part(long id, ResultSummary summary, boolean cached, Supplier<CaseLog> log) {}

  /** A failed case. */
  public record Failure(long number, long line, Verdict verdict, FailureDetail detail) {}

  public static TestResult of(GradedTest test, List<Part> parts) {
    ResultSummary summary = parts.get(0).summary();
    boolean cached = parts.get(0).cached();
    for (Part part : parts.subList(1, parts.size())) {
      summary = summary.then(part.summary());
      cached &= part.cached();
    }
    if (!test.fault().isEmpty()) {
      String others = summary.message().equals(test.fault()) ? "" : summary.message();
      summary =
          summary.with(summary.verdict().then(Verdict.INVALID), Texts.join(others, test.fault()));
    }
    return new TestResult(test, summary, cached, parts, null);
  }

  public TestResult with(Retry retried) {
    return new TestResult(test, summary, cached, parts, retried);
  }

  public Verdict verdict() {
    return summary.verdict();
  }

  /** The CPU time; empty if no program ran. */
  public OptionalLong millis() {
    Usage usage = summary.usage();
    return usage == null ? OptionalLong.empty() : OptionalLong.of(usage.cpuMillis());
  }

  /** Whether the test counts towards a score: some case of it could be judged. */
  public boolean isGradable() {
    return !verdict().isDataFault() || summary.passed() > 0;
  }

  /** The share of its worth that a gradable test earned: a checker's multiplier, or 0 or 1. */
  public double share() {
    Points points = summary.points();
    if (points != null && points.multiplier()) {
      return points.value();
    }
    return verdict() == Verdict.AC || verdict().isDataFault() ? 1 : 0;
  }

  /** Whether the test data is at fault here, whatever the program did. */
  public boolean hasDataFault() {
    return !test.fault().isEmpty()
        || parts.stream().anyMatch(part -> part.summary().verdict().isDataFault());
  }

  /** Whether the program ran and is to blame. */
  public boolean isFailedRun() {
    return verdict().isRejection() && verdict() != Verdict.CE;
  }

  /** Whether this is a known failure. That excuses no fault of the grader or the data. */
  public boolean isExcused() {
    return test.isKnownToFail() && isFailedRun() && !hasDataFault() && faultyCases() == 0;
  }

  /** How many cases are invalid or have no answer. */
  public long faultyCases() {
    long faulty = 0;
    for (Part part : parts) {
      for (CaseLog.Cursor at = part.log().get().cursor(); at.next(); ) {
        faulty += at.verdict().isDataFault() ? 1 : 0;
      }
    }
    return faulty;
  }

  /** Whether it failed, and then passed when it was run again. */
  public boolean isFlaky() {
    return retry != null && retry.passed();
  }

  /** What retries showed, or empty. */
  public String retryRemark() {
    return retry == null ? "" : retry.describe();
  }

  /** The test's hint, if the program failed it. */
  public String hint() {
    return isFailedRun() ? test.extras().hint() : "";
  }

  /** How the case of some number failed, if it did. */
  public Optional<Failure> failure(long number) {
    return failures(1, other -> other == number).stream().findFirst();
  }

  /** The furthest near miss of the first failed cases; none unless each of them is one. */
  public NearMiss nearMiss() {
    List<NearMiss> all =
        failures(1000).stream().map(failure -> failure.detail().nearMiss()).toList();
    return all.isEmpty() || all.contains(NearMiss.NONE) ? NearMiss.NONE : Collections.max(all);
  }

  /** What is particular about the result of a unit test. One that has any also has a message. */
  public UnitFailure unitFailure() {
    if (test.extras().unit() == null || summary.message().isEmpty()) {
      return UnitFailure.NONE;
    }
    CaseLog.Cursor only = parts.get(0).log().get().cursor();
    return only.next() ? only.detail().unitFailure() : UnitFailure.NONE;
  }

  /** The first cases that failed. */
  public List<Failure> failures(int most) {
    return failures(most, number -> true);
  }

  private List<Failure> failures(int most, LongPredicate wanted) {
    List<Failure> failures = new ArrayList<>();
    for (Part part : parts) {
      if (failures.size() < most && part.summary().passed() < part.summary().cases()) {
        for (CaseLog.Cursor at = part.log().get().cursor(); failures.size() < most && at.next(); ) {
          if (at.verdict() != Verdict.AC
              && at.verdict() != Verdict.SKIPPED
              && wanted.test(at.number())) {
            failures.add(new Failure(at.number(), at.line(), at.verdict(), at.detail()));
          }
        }
      }
    }
    return failures;
  }

  /** Steps through all the cases that failed, of which there may be millions. */
  public void forEachFailure(Consumer<Failure> action) {
    for (Part part : parts) {
      if (part.summary().passed() < part.summary().cases()) {
        for (CaseLog.Cursor at = part.log().get().cursor(); at.next(); ) {
          if (at.verdict() != Verdict.AC && at.verdict() != Verdict.SKIPPED) {
            action.accept(new Failure(at.number(), at.line(), at.verdict(), at.detail()));
          }
        }
      }
    }
  }

  /**
   * The tests that one program nearly passes. There are none if it fails more than half of the
   * tests in other ways, since a wrong program can hit a few answers by chance.
   */
  public static List<TestResult> nearMisses(List<TestResult> results) {
    long judged =
        results.stream().filter(one -> one.isFailedRun() || one.verdict() == Verdict.AC).count();
    List<TestResult> near = new ArrayList<>();
    int wrong = 0;
    for (TestResult result : results.stream().filter(TestResult::isFailedRun).toList()) {
      if (result.nearMiss() != NearMiss.NONE) {
        near.add(result);
      } else if (2L * ++wrong > judged) {
        return List.of();
      }
    }
    return near;
  }

  /**
   * The fingerprint of a case's input, by which {@link #verdictOn} finds it wherever it has moved.
   */
  public long inputOf(long caseNumber) {
    for (Part part : parts) {
      for (CaseLog.Cursor at = part.log().get().cursor(); at.next(); ) {
        if (at.number() == caseNumber) {
          return at.fingerprint() >>> CaseLog.ANSWER_BITS;
        }
      }
    }
    return 0;
  }

  /** Empty if no case has this input. */
  public Optional<Verdict> verdictOn(long input) {
    for (Part part : parts) {
      for (CaseLog.Cursor at = part.log().get().cursor(); at.next(); ) {
        if (at.fingerprint() >>> CaseLog.ANSWER_BITS == input) {
          return Optional.of(at.verdict());
        }
      }
    }
    return Optional.empty();
  }
}
