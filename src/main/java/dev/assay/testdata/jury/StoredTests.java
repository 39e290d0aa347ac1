package dev.assay.testdata.jury;

import dev.assay.model.Verdict;
import dev.assay.model.problem.TestFile;
import dev.assay.testdata.BadData;
import dev.assay.testdata.ProblemTools;
import java.io.IOException;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The problem's own tests, run on a program in the order that is likeliest to catch it soon. */
public final class StoredTests {
  /** So many of the smallest count as quick, whatever their size. */
  private static final int LEAST_QUICK = 2;

  /** Some programs are slow even on small inputs, and get only so much time for the quick tests. */
  private static final int QUICK_MILLIS = 300;

  private final List<TestInput> all;
  private final ProgramRuns runs;
  private final Map<TestInput, Integer> catches = new ConcurrentHashMap<>();

  /** It leaves out those that a run would not count. */
  StoredTests(ProblemTools tools, ProgramRuns runs) throws IOException {
    this.runs = runs;
    all =
        tools.machine().pool().share(tools.problem().tests(), test -> read(tools, test)).stream()
            .flatMap(Optional::stream)
            .toList();
  }

  private static Optional<TestInput> read(ProblemTools tools, TestFile test) throws IOException {
    try {
      return Optional.of(TestInput.of(tools, tools.grader().prepare(test), null, true));
    } catch (BadData e) {
      return Optional.empty();
    }
  }

  /** In the problem's order. */
  public List<TestInput> all() {
    return all;
  }

  /** Whether a program builds, and passes the small tests, or as many of them as it is quick on. */
  public boolean areQuickOnesPassedBy(CandidateProgram candidate) throws IOException {
    long small = all.stream().filter(TestInput::isSmall).count();
    return arePassed(
        all.stream().sorted(TestInput.BY_SIZE).limit(Math.max(small, LEAST_QUICK)).toList(),
        candidate,
        QUICK_MILLIS);
  }

  /** Builds a program, and runs the tests up to the first that it fails. */
  public boolean arePassedBy(CandidateProgram candidate) throws IOException {
    return arePassed(all, candidate, Long.MAX_VALUE);
  }

  /** Whether a program has failed tests, but only for want of time or memory. */
  public boolean haveCaughtOnlyAsSlow(CandidateProgram candidate) {
    List<ProgramRuns.Result> results =
        all.stream().flatMap(test -> candidate.resultOn(test).stream()).toList();
    return haveCaught(candidate)
        && results.stream().anyMatch(ProgramRuns.Result::passes)
        && results.stream()
            .noneMatch(
                result -> result.dissents() || (result.fails() && result.verdict() == Verdict.AC));
  }

  public boolean haveCaught(CandidateProgram candidate) {
    return all.stream().anyMatch(candidate::isKnownToFail);
  }

  public boolean areKnownToBePassedBy(CandidateProgram candidate) {
    return candidate.isBuilt() && all.stream().allMatch(candidate::isKnownToPass);
  }

  private boolean arePassed(List<TestInput> tests, CandidateProgram candidate, long mostMillis)
      throws IOException {
    if (!runs.builds(candidate) || haveCaught(candidate)) {
      return false;
    }
    Map<TestInput, Integer> sofar = Map.copyOf(catches);
    // The most catches for the least work; below some size, starting the program is all the work.
    Comparator<TestInput> order =
        Comparator.comparingDouble(
            test -> (TestInput.SMALL_BYTES + test.size()) / (1.0 + sofar.getOrDefault(test, 0)));
    long millis = 0;
    for (Iterator<TestInput> next = tests.stream().sorted(order).iterator();
        next.hasNext() && millis <= mostMillis; ) {
      TestInput test = next.next();
      ProgramRuns.Result result = runs.run(candidate, test);
      if (!result.passes()) {
        catches.merge(test, 1, Integer::sum);
        return false;
      }
      millis += result.cpuMillis();
    }
    return true;
  }
}
