package dev.assay.testdata.audit;

import static java.util.Objects.requireNonNull;

import dev.assay.io.Data;
import dev.assay.io.Deadline;
import dev.assay.model.Verdict;
import dev.assay.testdata.Failure;
import dev.assay.testdata.jury.CandidateProgram;
import dev.assay.testdata.jury.DifferentialTester;
import dev.assay.testdata.jury.Jury;
import dev.assay.testdata.jury.ProgramRuns;
import dev.assay.testdata.jury.Ruling;
import dev.assay.testdata.jury.TestInput;
import dev.assay.testdata.shrink.Shrinker;
import java.io.IOException;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Looks for inputs that programs fail on, and has the jury rule on them. Any thread may use it. */
final class HoleFinder {
  /**
   * A program that fails on so many inputs that are not confirmed will hardly fail on one that is.
   */
  private static final int MOST_DOUBTFUL = 20;

  private static final int SHRINKING_SECONDS = 3;

  private final Jury jury;
  private final ProgramRuns runs;
  private final InputPool pool;
  private final InputFormat format;
  private final Map<NewInput, Ruling> rulings = new ConcurrentHashMap<>();
  private final Map<CandidateProgram, Evidence> evidence = new ConcurrentHashMap<>();
  private final Set<Evidence> shrunk = ConcurrentHashMap.newKeySet();

  /** An input that a program has failed on twice. */
  record Evidence(NewInput input, Ruling ruling, ProgramRuns.Result result) {
    /** Better evidence comes first. */
    static final Comparator<Evidence> ORDER =
        Comparator.<Evidence, Boolean>comparing(one -> !one.ruling.isConfirmed())
            .thenComparing(Evidence::input, NewInput.BY_SIZE)
            .thenComparing(one -> one.input.test().key());
  }

  HoleFinder(Jury jury, InputPool pool, InputFormat format) {
    this.jury = jury;
    this.pool = pool;
    this.format = format;
    runs = jury.runs();
  }

  Optional<Evidence> evidence(CandidateProgram candidate) {
    return Optional.ofNullable(evidence.get(candidate)).filter(this::stands);
  }

  /** Once the program that gave an answer is proven wrong, the answer needs another's support. */
  private boolean stands(Evidence found) {
    TestInput test = found.ruling().test();
    return !jury.isDismissed(test.author())
        || (found.ruling().isConfirmed()
            && !jury.isContested(test)
            && jury.members().stream()
                .anyMatch(
                    one ->
                        !jury.isDismissed(one)
                            && one.resultOn(test).filter(ProgramRuns.Result::passes).isPresent()));
  }

  boolean isProvenWrong(CandidateProgram candidate) {
    return evidence(candidate).filter(one -> one.ruling().isConfirmed()).isPresent();
  }

  /** Whether a program is neither known to fail a test nor proven wrong. */
  boolean isOpen(CandidateProgram candidate) {
    return candidate.isBuilt() && !jury.tests().haveCaught(candidate) && !isProvenWrong(candidate);
  }

  /** The inputs that have proven something. Programs often fail on the same. */
  List<NewInput> proofs() {
    return evidence.values().stream()
        .filter(one -> one.ruling().isConfirmed() && stands(one))
        .sorted(Evidence.ORDER)
        .map(Evidence::input)
        .distinct()
        .toList();
  }

  /** Asks the jury whether an input may become a test. */
  void confirm(NewInput input) throws IOException {
    // The ruling may have another answer, which the members have not yet been held against.
    jury.failingMembers(rule(input, null).test());
  }

  /** An input with the answer that a test of it would have, if it may become one. */
  Optional<TestInput> confirmed(NewInput input) {
    return Optional.ofNullable(rulings.get(input))
        .filter(
            ruling ->
                ruling.isConfirmed()
                    && !jury.isDismissed(ruling.test().author())
                    && !jury.isContested(ruling.test()))
        .map(Ruling::test);
  }

  private Ruling rule(NewInput input, @Nullable CandidateProgram accused) throws IOException {
    Ruling ruling = jury.rule(input.test(), accused);
    rulings.merge(
        input,
        ruling,
        (earlier, now) ->
            earlier.isConfirmed() && !now.isConfirmed() && confirmed(input).isPresent()
                ? earlier
                : now);
    for (CandidateProgram dissenter : ruling.dissenters()) {
      accuse(dissenter, input, ruling);
    }
    return ruling;
  }

  /** Takes a failure as evidence if it recurs under the real limit. */
  private void accuse(CandidateProgram candidate, NewInput input, Ruling given) throws IOException {
    // The jury may yet find that the input is invalid, and its own program right.
    boolean isJurys = candidate.original == null && !candidate.submission.author().isContestant();
    Ruling ruling =
        given.isConfirmed() && !isJurys && !jury.failingMembers(given.test()).isEmpty()
            ? new Ruling(given.test(), Ruling.Doubt.DISPUTED, given.dissenters())
            : given;
    if ((ruling.isConfirmed() || ruling.doubt().isLead())
        && runs.run(candidate, ruling.test()).fails()) {
      ProgramRuns.Result again = runs.rerun(candidate, ruling.test());
      // A program that is too slow for the tests as well only shows that the limit does not fit
      // this machine.
      if (again.fails()
          && (again.verdict() != Verdict.TLE
              || candidate.original != null
              || jury.tests().arePassedBy(candidate))) {
        evidence.merge(
            candidate,
            new Evidence(input, ruling, again),
            BinaryOperator.minBy(
                Comparator.<Evidence, Boolean>comparing(one -> !stands(one))
                    .thenComparing(Evidence.ORDER)));
        if (ruling.isConfirmed()) {
          jury.dismiss(candidate);
        }
      }
    }
  }

  /** Runs a program on inputs until it is proven wrong, or has used some CPU time. */
  void search(CandidateProgram candidate, List<NewInput> inputs, long mostMillis)
      throws IOException {
    long millis = 0;
    int doubtful = 0;
    for (Iterator<NewInput> next = inputs.iterator();
        next.hasNext() && isOpen(candidate) && millis < mostMillis && doubtful < MOST_DOUBTFUL; ) {
      NewInput input = next.next();
      TestInput test = confirmed(input).orElse(input.test());
      ProgramRuns.Result result = runs.run(candidate, test);
      millis += result.cpuMillis() + 1;
      if (!result.passes()) {
        tryAsProof(candidate, input, test);
        // A program that is slow once would take the time of many others.
        doubtful += result.verdict() == Verdict.TLE ? MOST_DOUBTFUL / 2 : 1;
      }
    }
  }

  private void tryAsProof(CandidateProgram candidate, NewInput input, TestInput test)
      throws IOException {
    CandidateProgram original = candidate.original;
    if (original == null || runs.run(original, test).passes()) {
      accuse(candidate, input, rule(input, candidate));
    }
  }

  /**
   * Gives a program's evidence a smaller input: one that was shrunk for another program, or else
   * its own, shrunk.
   */
  void shrink(CandidateProgram candidate, Deadline deadline) throws IOException {
    Evidence found = requireNonNull(evidence.get(candidate));
    TestInput test = found.ruling().test();
    if (shrunk.contains(found) || found.result().verdict() == Verdict.TLE) {
      return;
    }
    for (Evidence earlier : shrunk.stream().sorted(Evidence.ORDER).toList()) {
      if (earlier.input().test().size() <= Math.min(test.size(), TestInput.SMALL_BYTES / 256)
          && runs.run(candidate, earlier.ruling().test()).fails()) {
        tryAsProof(candidate, earlier.input(), earlier.ruling().test());
        if (requireNonNull(evidence.get(candidate)).input().test().size()
            <= earlier.input().test().size()) {
          return;
        }
      }
    }
    Data smaller =
        jury.ledger()
            .recallData(
                () -> shrunk(candidate, found, deadline),
                "shrunk",
                runs.key(candidate),
                test.key(),
                format.key(),
                found.ruling().doubt());
    Optional<NewInput> input =
        pool.admit(new InputPool.Draft(smaller, test.settings(), false, "", ""));
    if (input.isPresent()) {
      tryAsProof(candidate, input.get(), input.get().test());
    }
    shrunk.add(requireNonNull(evidence.get(candidate)));
  }

  private Data shrunk(CandidateProgram candidate, Evidence found, Deadline deadline)
      throws IOException {
    TestInput test = found.ruling().test();
    int millis = runs.allowance(candidate, test);
    Optional<Failure> failure = runs.test(candidate, test, millis).failure();
    if (failure.isEmpty()) {
      return test.input();
    }
    DifferentialTester tester =
        new DifferentialTester(
            jury,
            candidate,
            found.ruling().isConfirmed()
                ? DifferentialTester.Standard.PROOF
                : DifferentialTester.Standard.LEAD,
            millis);
    return Shrinker.shrink(
            tester,
            failure.get(),
            format.generator(),
            deadline.within(candidate.original == null ? SHRINKING_SECONDS : 0.5))
        .failure()
        .input();
  }
}
