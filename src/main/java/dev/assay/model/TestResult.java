package dev.assay.model;

import dev.assay.io.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** One submission's result on one test file, put together from the tasks that covered it. */
public record TestResult(GradedTest test, ResultSummary summary, boolean cached, List<Part> parts) {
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
    return new TestResult(test, summary, cached, parts);
  }

  public Verdict verdict() {
    return summary.verdict();
  }

  /** Whether the test counts towards a score: some case of it could be judged. */
  public boolean isGradable() {
    return !verdict().isDataFault() || summary.passed() > 0;
  }

  /** Whether the test data is at fault here, whatever the program did. */
  public boolean hasDataFault() {
    return !test.fault().isEmpty()
        || parts.stream().anyMatch(part -> part.summary().verdict().isDataFault());
  }

  /** The first cases that failed. */
  public List<Failure> failures(int most) {
    List<Failure> failures = new ArrayList<>();
    for (Part part : parts) {
      if (failures.size() < most && part.summary().passed() < part.summary().cases()) {
        for (CaseLog.Cursor at = part.log().get().cursor(); failures.size() < most && at.next(); ) {
          if (at.verdict() != Verdict.AC && at.verdict() != Verdict.SKIPPED) {
            failures.add(new Failure(at.number(), at.line(), at.verdict(), at.detail()));
          }
        }
      }
    }
    return failures;
  }
}
