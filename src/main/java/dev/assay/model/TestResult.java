package dev.assay.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** One submission's result on one test file, put together from the tasks that covered it. */
public record TestResult(GradedTest test, Outcome outcome, boolean cached, List<Part> parts) {
  /**
   * One task's share. Its cases are loaded when asked for.
   *
   * @param id the same for results that a run took from the cache
   */
  public record Part(long id, Outcome outcome, boolean cached, Supplier<CaseLog> log) {}

  /** A failed case. */
  public record Failure(long number, long line, Verdict verdict, Detail detail) {}

  public static TestResult of(GradedTest test, List<Part> parts) {
    Outcome outcome = parts.get(0).outcome();
    boolean cached = parts.get(0).cached();
    for (Part part : parts.subList(1, parts.size())) {
      outcome = outcome.then(part.outcome());
      cached &= part.cached();
    }
    if (!test.fault().isEmpty()) {
      outcome =
          outcome.with(
              outcome.verdict().then(Verdict.INVALID),
              outcome.message().equals(test.fault())
                  ? test.fault()
                  : Texts.join(outcome.message(), test.fault()));
    }
    return new TestResult(test, outcome, cached, parts);
  }

  public Verdict verdict() {
    return outcome.verdict();
  }

  /** Whether the test data is at fault here, whatever the program did. */
  public boolean hasDataFault() {
    return !test.fault().isEmpty()
        || parts.stream().anyMatch(part -> part.outcome().verdict().isDataFault());
  }

  /** The first cases that failed. */
  public List<Failure> failures(int most) {
    List<Failure> failures = new ArrayList<>();
    for (Part part : parts) {
      if (failures.size() < most && part.outcome().passed() < part.outcome().cases()) {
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
