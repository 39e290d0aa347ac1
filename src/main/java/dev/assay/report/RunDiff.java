package dev.assay.report;

import static java.util.Objects.requireNonNull;

import dev.assay.model.CaseLog;
import dev.assay.model.CsvStyle;
import dev.assay.model.GradedProblem;
import dev.assay.model.GradedSubmission;
import dev.assay.model.GradedTest;
import dev.assay.model.RunView;
import dev.assay.model.TestResult;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds what differs between two runs, case by case, and why. */
public final class RunDiff {
  /** A passing test is much slower if it takes twice the CPU time, and at least this much more. */
  private static final int SLOWER_BY_MILLIS = 200;

  private final RunView before;
  private final RunView after;
  private final Change.Sink sink;
  private final Map<String, String> oldLimits;
  private final Map<String, String> newLimits;

  private RunDiff(RunView before, RunView after, Change.Sink sink) {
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

  public static void compare(RunView before, RunView after, Change.Sink sink) throws IOException {
    new RunDiff(before, after, sink).run();
  }

  /** Writes the changes as CSV; with no earlier run there are none. */
  public static ChangeDigest writeCsv(
      Optional<RunView> before, RunView after, OutputStream out, CsvStyle style)
      throws IOException {
    ChangeDigest digest = new ChangeDigest();
    try (CsvFile csv =
        new CsvFile(
            out,
            style,
            List.of(
                "change", "problem", "submission", "file", "case", "before", "after", "cause"))) {
      if (before.isPresent()) {
        compare(
            before.get(),
            after,
            change -> {
              digest.accept(change);
              csv.row(
                  change.kind().label(),
                  change.problem(),
                  change.submission(),
                  change.file(),
                  change.caseNumber(),
                  change.before(),
                  change.after(),
                  change.cause());
            });
      }
    }
    return digest;
  }

  private void run() throws IOException {
    Map<List<String>, GradedSubmission> old = new LinkedHashMap<>();
    before.submissions().forEach(one -> old.put(List.of(one.problem(), one.name()), one));
    for (GradedSubmission now : after.submissions()) {
      GradedSubmission was = old.remove(List.of(now.problem(), now.name()));
      if (was == null) {
        whole(
            Change.Kind.NEW,
            now,
            after.results(now.number()),
            oldLimits.containsKey(now.problem()) ? "program" : "input");
      } else {
        submission(was, now);
      }
    }
    for (GradedSubmission was : old.values()) {
      // A run of named problems says nothing about the others.
      if (newLimits.containsKey(was.problem()) || after.run().settings().problems().isEmpty()) {
        whole(
            Change.Kind.GONE,
            was,
            before.results(was.number()),
            newLimits.containsKey(was.problem()) ? "program" : "input");
      }
    }
  }

  private void whole(
      Change.Kind kind, GradedSubmission submission, Collection<TestResult> results, String cause)
      throws IOException {
    for (TestResult result : results) {
      for (TestResult.Part part : result.parts()) {
        for (CaseLog.Cursor at = part.log().get().cursor(); at.next(); ) {
          String verdict = at.verdict().name();
          sink.accept(
              new Change(
                  kind,
                  submission.problem(),
                  submission.name(),
                  result.test().file(),
                  at.number(),
                  kind == Change.Kind.GONE ? verdict : "",
                  kind == Change.Kind.NEW ? verdict : "",
                  cause));
        }
      }
    }
  }

  private void submission(GradedSubmission was, GradedSubmission now) throws IOException {
    Map<String, TestResult> old = new LinkedHashMap<>();
    before.results(was.number()).forEach(result -> old.put(result.test().file(), result));
    List<TestResult> results = after.results(now.number());
    String cause = old.isEmpty() || results.isEmpty() ? "program" : "input";
    for (TestResult result : results) {
      TestResult earlier = old.remove(result.test().file());
      if (earlier == null) {
        whole(Change.Kind.NEW, now, List.of(result), cause);
      } else if (!hasSameParts(earlier, result)) {
        test(now, earlier, result, causes(was, now, earlier.test(), result.test()));
      }
    }
    whole(Change.Kind.GONE, was, old.values(), cause);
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

  private void test(
      GradedSubmission submission, TestResult was, TestResult now, List<String> shared)
      throws IOException {
    String file = now.test().file();
    // A program that reads a whole file can fail one case because another changed.
    String otherwise = was.test().data().equals(now.test().data()) ? "flaky" : "input";
    CaseAlignment.align(
        was.parts(),
        now.parts(),
        (a, b) -> {
          if (a == null || b == null) {
            sink.accept(
                new Change(
                    a == null ? Change.Kind.NEW : Change.Kind.GONE,
                    submission.problem(),
                    submission.name(),
                    file,
                    requireNonNull(b == null ? a : b).number(),
                    a == null ? "" : a.verdict().name(),
                    b == null ? "" : b.verdict().name(),
                    "input"));
          } else if (a.verdict() != b.verdict()
              && a.verdict() != Verdict.SKIPPED
              && b.verdict() != Verdict.SKIPPED) {
            Set<String> causes = new LinkedHashSet<>(shared);
            if (a.input() != b.input()) {
              causes.add("input");
            }
            if ((a.fingerprint() ^ b.fingerprint()) << (Long.SIZE - CaseLog.ANSWER_BITS) != 0) {
              causes.add("answer");
            }
            Change.Kind kind =
                a.verdict() == Verdict.AC
                    ? Change.Kind.REGRESSED
                    : b.verdict() == Verdict.AC ? Change.Kind.FIXED : Change.Kind.CHANGED;
            sink.accept(
                new Change(
                    kind,
                    submission.problem(),
                    submission.name(),
                    file,
                    b.number(),
                    a.verdict().name(),
                    b.verdict().name(),
                    causes.isEmpty() ? otherwise : String.join(", ", causes)));
          }
        });
    Usage then = was.outcome().usage();
    Usage today = now.outcome().usage();
    if (then != null
        && today != null
        && was.verdict() == Verdict.AC
        && now.verdict() == Verdict.AC
        && today.cpuMillis()
            >= Math.max(2 * then.cpuMillis(), then.cpuMillis() + SLOWER_BY_MILLIS)) {
      sink.accept(
          new Change(
              Change.Kind.SLOWER,
              submission.problem(),
              submission.name(),
              file,
              now.outcome().cases() == 1 ? Long.valueOf(1) : null,
              then.cpuMillis() + " ms",
              today.cpuMillis() + " ms",
              shared.isEmpty() ? otherwise : String.join(", ", shared)));
    }
  }
}
