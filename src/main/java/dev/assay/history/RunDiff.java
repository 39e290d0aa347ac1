package dev.assay.history;

import static java.util.Objects.requireNonNull;

import dev.assay.model.CaseLog;
import dev.assay.model.GradedProblem;
import dev.assay.model.GradedSubmission;
import dev.assay.model.GradedTest;
import dev.assay.model.RunView;
import dev.assay.model.TestResult;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Finds what differs between two runs, case by case, and why. */
public final class RunDiff {
  /** A passing test is much slower if it takes twice the CPU time, and at least this much more. */
  private static final int SLOWER_BY_MILLIS = 200;

  private final RunView before;
  private final RunView after;
  private final IOConsumer<Change> sink;
  private final Map<String, String> oldLimits;
  private final Map<String, String> newLimits;

  private RunDiff(RunView before, RunView after, IOConsumer<Change> sink) {
    this.before = before;
    this.after = after;
    this.sink = sink;
    oldLimits = limits(before);
    newLimits = limits(after);
  }

  private static Map<String, String> limits(RunView run) {
    return run.problems().stream()
        .collect(Collectors.toMap(GradedProblem::name, GradedProblem::limits));
  }

  public static void compare(RunView before, RunView after, IOConsumer<Change> sink)
      throws IOException {
    new RunDiff(before, after, sink).compareSubmissions();
  }

  private void compareSubmissions() throws IOException {
    Map<List<String>, GradedSubmission> old = new LinkedHashMap<>();
    before.submissions().forEach(one -> old.put(List.of(one.problem(), one.name()), one));
    for (GradedSubmission now : after.submissions()) {
      GradedSubmission was = old.remove(List.of(now.problem(), now.name()));
      if (was == null) {
        String cause = oldLimits.containsKey(now.problem()) ? "program" : "input";
        everyCase(Change.Kind.NEW, now, after.results(now.number()), cause);
      } else {
        compareTests(was, now);
      }
    }
    for (GradedSubmission was : old.values()) {
      boolean problemRan = newLimits.containsKey(was.problem());
      // A run of named problems says nothing about the others.
      if (problemRan || after.run().settings().problems().isEmpty()) {
        everyCase(
            Change.Kind.GONE, was, before.results(was.number()), problemRan ? "program" : "input");
      }
    }
  }

  /** Reports every case of some tests as new, or as gone. */
  private void everyCase(
      Change.Kind kind, GradedSubmission submission, Collection<TestResult> results, String cause)
      throws IOException {
    for (TestResult result : results) {
      for (TestResult.Part part : result.parts()) {
        for (CaseLog.Cursor at = part.log().get().cursor(); at.next(); ) {
          Change.Place place = place(submission, result, at.number());
          sink.accept(
              kind == Change.Kind.NEW
                  ? Change.of(place, null, at.verdict(), cause)
                  : Change.of(place, at.verdict(), null, cause));
        }
      }
    }
  }

  private static Change.Place place(
      GradedSubmission one, TestResult result, @Nullable Long number) {
    return new Change.Place(one.problem(), one.name(), result.test().file(), number);
  }

  private void compareTests(GradedSubmission was, GradedSubmission now) throws IOException {
    Map<String, TestResult> old = new LinkedHashMap<>();
    before.results(was.number()).forEach(result -> old.put(result.test().file(), result));
    List<TestResult> results = after.results(now.number());
    String cause = old.isEmpty() || results.isEmpty() ? "program" : "input";
    for (TestResult result : results) {
      TestResult earlier = old.remove(result.test().file());
      if (earlier == null) {
        everyCase(Change.Kind.NEW, now, List.of(result), cause);
      } else if (!hasSameParts(earlier, result)) {
        TestPair test =
            new TestPair(
                now, earlier, result, causes(was, now, earlier.test(), result.test()), sink);
        CaseAlignment.align(earlier.parts(), result.parts(), test::compareCase);
        test.compareTimes();
      }
    }
    everyCase(Change.Kind.GONE, was, old.values(), cause);
  }

  private static boolean hasSameParts(TestResult a, TestResult b) {
    return a.parts().size() == b.parts().size()
        && IntStream.range(0, a.parts().size())
            .allMatch(i -> a.parts().get(i).id() == b.parts().get(i).id());
  }

  /** What changed for all cases of a test. */
  private List<String> causes(
      GradedSubmission was, GradedSubmission now, GradedTest oldTest, GradedTest newTest) {
    List<String> causes = new ArrayList<>();
    boolean program = !now.toolchain().isEmpty() || !was.toolchain().isEmpty();
    if (!was.program().equals(now.program())) {
      causes.add("program");
    }
    if (!oldTest.arguments().equals(newTest.arguments())) {
      causes.add("input");
    }
    if (!oldTest.checker().equals(newTest.checker())
        || (program && !before.run().engine().equals(after.run().engine()))) {
      causes.add("checker");
    }
    if (program
        && (!Objects.equals(oldLimits.get(now.problem()), newLimits.get(now.problem()))
            || before.run().settings().sandboxed() != after.run().settings().sandboxed())) {
      causes.add("limits");
    }
    if (!was.toolchain().equals(now.toolchain())) {
      causes.add("toolchain");
    }
    return causes;
  }

  /** A submission's two results on one test, with what changed for all its cases. */
  private record TestPair(
      GradedSubmission submission,
      TestResult was,
      TestResult now,
      List<String> shared,
      IOConsumer<Change> sink) {
    void compareCase(CaseAlignment.@Nullable Case a, CaseAlignment.@Nullable Case b)
        throws IOException {
      if (a == null) {
        sink.accept(Change.of(at(requireNonNull(b)), null, b.verdict(), "input"));
      } else if (b == null) {
        sink.accept(Change.of(at(a), a.verdict(), null, "input"));
      } else if (a.verdict() != b.verdict()
          && a.verdict() != Verdict.SKIPPED
          && b.verdict() != Verdict.SKIPPED) {
        Set<String> causes = new LinkedHashSet<>(shared);
        if (a.input() != b.input()) {
          causes.add("input");
        }
        if (a.answer() != b.answer()) {
          causes.add("answer");
        }
        sink.accept(Change.of(at(b), a.verdict(), b.verdict(), describe(causes)));
      }
    }

    void compareTimes() throws IOException {
      Usage then = was.summary().usage();
      Usage today = now.summary().usage();
      if (then == null
          || today == null
          || was.verdict() != Verdict.AC
          || now.verdict() != Verdict.AC) {
        return;
      }
      if (today.cpuMillis() >= then.cpuMillis() + Math.max(then.cpuMillis(), SLOWER_BY_MILLIS)) {
        Change.Place place =
            place(submission, now, now.summary().cases() == 1 ? Long.valueOf(1) : null);
        Change.Slowdown times = new Change.Slowdown(then.cpuMillis(), today.cpuMillis());
        sink.accept(
            new Change(Change.Kind.SLOWER, place, Verdict.AC, Verdict.AC, times, describe(shared)));
      }
    }

    private Change.Place at(CaseAlignment.Case one) {
      return place(submission, now, one.number());
    }

    private String describe(Collection<String> causes) {
      // A program that reads a whole file can fail one case because another changed.
      String otherwise = was.test().data().equals(now.test().data()) ? "flaky" : "input";
      return causes.isEmpty() ? otherwise : String.join(", ", causes);
    }
  }
}
