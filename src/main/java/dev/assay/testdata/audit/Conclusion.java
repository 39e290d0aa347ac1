package dev.assay.testdata.audit;

import static java.util.Objects.requireNonNull;

import dev.assay.grammar.bounds.Bound;
import dev.assay.io.FileNames;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import dev.assay.model.Verdict;
import dev.assay.model.problem.TestFile;
import dev.assay.model.run.AuditResult;
import dev.assay.testdata.jury.CandidateProgram;
import dev.assay.testdata.jury.Jury;
import dev.assay.testdata.jury.ProgramRuns;
import dev.assay.testdata.jury.Ruling;
import dev.assay.testdata.jury.StoredTests;
import dev.assay.testdata.jury.TestInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Puts what an audit has found so far into its result. */
final class Conclusion {
  private static final int SHOWN_LENGTH = 2000;

  /** Bugs of fewer programs say too little about which tests are needed. */
  private static final int LEAST_PROGRAMS_FOR_A_SUBSET = 3;

  private final Jury jury;
  private final StoredTests tests;
  private final InputPool pool;
  private final InputFormat format;
  private final HoleFinder finder;
  private final List<CandidateProgram> suspects;
  private final Map<NewInput, AuditResult.NewTest> written = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();

  Conclusion(
      Jury jury,
      InputPool pool,
      InputFormat format,
      HoleFinder finder,
      List<CandidateProgram> suspects) {
    this.jury = jury;
    this.pool = pool;
    this.format = format;
    this.finder = finder;
    this.suspects = suspects;
    tests = jury.tests();
    // New tests may join these.
    tests
        .all()
        .forEach(
            test ->
                taken.add(
                    TestFile.stem(FilenameUtils.getName(test.name())).toLowerCase(Locale.ROOT)));
  }

  AuditResult result(
      List<String> unfinished, List<AuditResult.CheckerFinding> checker, List<String> remarks)
      throws IOException {
    List<CandidateProgram> listed =
        Stream.concat(
                jury.members().stream()
                    .filter(
                        one ->
                            finder.evidence(one).isPresent()
                                && status(one) != AuditResult.Status.UNPROVEN),
                suspects.stream())
            .toList();
    chooseTests(listed.stream().filter(one -> status(one) == AuditResult.Status.HOLE).toList());
    List<AuditResult.Bug> bugs = new ArrayList<>();
    for (CandidateProgram candidate : listed) {
      bugs.add(bug(candidate));
    }
    List<AuditResult.Limit> bounds = new ArrayList<>();
    List<String> outOfReach = new ArrayList<>();
    for (Bound bound : format.bounds()) {
      AuditResult.Limit limit =
          format.describe(
              bound,
              format.unreached().contains(bound)
                  ? firstTest(input -> format.newlyReachedBy(input.test()).contains(bound))
                  : "");
      if (pool.wasTriedInVain(bound)) {
        outOfReach.add(
            "No valid input was found in which %s is %s; other rules may forbid that."
                .formatted(limit.subject(), limit.bound()));
      } else {
        bounds.add(limit);
      }
    }
    return new AuditResult(
        jury.tools().problem().name(),
        unfinished,
        pool.inputs().size(),
        bugs,
        checker,
        bounds,
        timings(),
        List.copyOf(written.values()),
        catches(),
        Stream.of(remarks, outOfReach, format.remarks(), pool.remarks(), ownRemarks())
            .flatMap(List::stream)
            .toList());
  }

  private void chooseTests(List<CandidateProgram> holes) throws IOException {
    List<NewInput> proofs = finder.proofs();
    List<NewInput> candidates =
        Stream.concat(proofs.stream(), pool.inputs().stream())
            .distinct()
            .filter(
                one ->
                    finder
                        .confirmed(one)
                        .filter(test -> proofs.contains(one) || !jury.isDisputed(test))
                        .isPresent())
            .toList();
    List<TestChooser.Need> closing = new ArrayList<>();
    for (CandidateProgram hole : holes) {
      AuditResult.Mutation mutation = hole.mutation;
      String name =
          "catches-"
              + Folders.stem(FilenameUtils.getName(hole.name))
              + (mutation == null ? "" : "-line-" + mutation.line());
      // While there is room, each program that somebody wrote gets the very input that is shown for
      // it.
      closing.add(
          new TestChooser.Need(
              new TestChooser.Purpose(name, "catches " + AuditResult.title(hole.name, mutation)),
              mutation == null && proofs.size() <= TestChooser.MOST_TESTS / 2
                  ? finder.evidence(hole).orElseThrow().input()::equals
                  : input -> proofs.contains(input) && catches(input, hole)));
    }
    List<TestChooser.Need> reaching = new ArrayList<>();
    for (Bound bound : format.unreached()) {
      AuditResult.Limit limit = format.describe(bound, "");
      reaching.add(
          new TestChooser.Need(
              new TestChooser.Purpose(
                  limit.side() + "-" + limit.subject().replace("the ", ""),
                  "%s is at its %s, %s".formatted(limit.subject(), limit.side(), limit.bound())),
              input -> format.newlyReachedBy(input.test()).contains(bound)));
    }
    new TestChooser(candidates)
        .choose(closing, reaching, pool.hard(), tests.all().size())
        .forEach(
            (input, purpose) ->
                write(input, finder.confirmed(input).orElseThrow(), purpose, false));
  }

  private AuditResult.NewTest write(
      NewInput input, TestInput test, TestChooser.Purpose purpose, boolean isLead) {
    return written.computeIfAbsent(
        input,
        unused ->
            new AuditResult.NewTest(
                FileNames.free("audit-" + purpose.name().replace(' ', '-'), taken),
                test.input(),
                test.answer(),
                purpose.reason(),
                isLead));
  }

  /** A time-out under a mutant's short allowance need not be one under the real limit. */
  private boolean catches(NewInput input, CandidateProgram hole) {
    return finder.evidence(hole).orElseThrow().input().equals(input)
        || finder
            .confirmed(input)
            .flatMap(hole::resultOn)
            .filter(result -> result.fails() && result.verdict() != Verdict.TLE)
            .isPresent();
  }

  private Optional<NewInput> firstWritten(Predicate<NewInput> wanted) {
    return written.entrySet().stream()
        .filter(one -> !one.getValue().isLead() && wanted.test(one.getKey()))
        .map(Map.Entry::getKey)
        .min(NewInput.BY_SIZE);
  }

  private String firstTest(Predicate<NewInput> wanted) {
    return firstWritten(wanted).map(written::get).map(AuditResult.NewTest::name).orElse("");
  }

  private AuditResult.Status status(CandidateProgram candidate) {
    boolean isMember = jury.members().contains(candidate);
    if (!isMember && !candidate.isBuilt()) {
      return candidate.isKnownNotToBuild()
          ? AuditResult.Status.NOT_BUILT
          : AuditResult.Status.NOT_TRIED;
    } else if (tests.haveCaught(candidate)) {
      return AuditResult.Status.CAUGHT;
    } else if (!isMember && !tests.areKnownToBePassedBy(candidate)) {
      return AuditResult.Status.UNFINISHED;
    }
    return finder
        .evidence(candidate)
        .map(evidence -> status(candidate, evidence.ruling()))
        .orElse(AuditResult.Status.UNPROVEN);
  }

  private AuditResult.Status status(CandidateProgram candidate, Ruling ruling) {
    boolean isDissenter = ruling.test().isKnownValid() && ruling.dissenters().contains(candidate);
    return switch (doubt(candidate, ruling)) {
      case NONE -> AuditResult.Status.HOLE;
      case SPLIT -> isDissenter ? AuditResult.Status.DISAGREEMENT : AuditResult.Status.LEAD;
      case REFUSED -> isDissenter ? AuditResult.Status.REFUSAL : AuditResult.Status.LEAD;
      default -> AuditResult.Status.LEAD;
    };
  }

  /**
   * Where accepted programs show a validator to be lax, mutants differ on invalid inputs, as each
   * does something else by luck.
   */
  private Ruling.Doubt doubt(CandidateProgram candidate, Ruling ruling) {
    boolean waits =
        ruling.isConfirmed()
            && candidate.original != null
            && jury.members().stream()
                .map(this::status)
                .anyMatch(
                    one ->
                        one == AuditResult.Status.DISAGREEMENT
                            || one == AuditResult.Status.REFUSAL);
    return waits ? Ruling.Doubt.UNSETTLED : ruling.doubt();
  }

  private AuditResult.Bug bug(CandidateProgram candidate) throws IOException {
    AuditResult.Status status = status(candidate);
    HoleFinder.Evidence evidence =
        finder
            .evidence(candidate)
            .filter(one -> status.compareTo(AuditResult.Status.LEAD) <= 0)
            .orElse(null);
    AuditResult.Proof proof = null;
    String test = "";
    String note = "";
    if (evidence != null) {
      // What is shown is the test that is named, which may have been chosen for another program.
      NewInput shown =
          status != AuditResult.Status.HOLE || written.containsKey(evidence.input())
              ? evidence.input()
              : firstWritten(one -> catches(one, candidate)).orElse(evidence.input());
      TestInput input =
          shown.equals(evidence.input())
              ? evidence.ruling().test()
              : finder.confirmed(shown).orElseThrow();
      ProgramRuns.Result result =
          shown.equals(evidence.input())
              ? evidence.result()
              : candidate.resultOn(input).orElseThrow();
      proof =
          new AuditResult.Proof(
              input.input().excerpt(SHOWN_LENGTH),
              input.answer().excerpt(SHOWN_LENGTH),
              result.output(),
              result.verdict(),
              result.message());
      note =
          Texts.join(
              doubt(candidate, evidence.ruling()).text,
              "the expected output is that of " + requireNonNull(input.author()).name);
      test = status == AuditResult.Status.HOLE ? firstTest(shown::equals) : "";
      if (test.isEmpty() && candidate.original == null) {
        test =
            write(
                    evidence.input(),
                    input,
                    new TestChooser.Purpose(
                        "against-" + Folders.stem(FilenameUtils.getName(candidate.name)),
                        Texts.join(candidate.name + " fails on it", note)),
                    status != AuditResult.Status.HOLE)
                .path();
      }
    }
    return new AuditResult.Bug(
        candidate.name,
        candidate.mutation,
        jury.members().contains(candidate),
        status,
        proof,
        test,
        tests.all().stream().filter(candidate::isKnownToFail).map(TestInput::name).toList(),
        ranAll(candidate),
        note);
  }

  private boolean ranAll(CandidateProgram candidate) {
    return tests.all().stream().allMatch(test -> candidate.resultOn(test).isPresent());
  }

  private List<AuditResult.Timing> timings() throws IOException {
    List<AuditResult.Timing> timings = new ArrayList<>();
    for (CandidateProgram member :
        jury.isBuiltIn() ? List.<CandidateProgram>of() : jury.members()) {
      ToLongFunction<NewInput> millis =
          input ->
              member
                  .resultOn(finder.confirmed(input).orElse(input.test()))
                  .map(ProgramRuns.Result::cpuMillis)
                  .orElse(-1L);
      List<NewInput> tried =
          pool.hard().stream().filter(input -> millis.applyAsLong(input) >= 0).toList();
      if (!tried.isEmpty()) {
        NewInput slowest = Collections.max(pool.inputs(), Comparator.comparingLong(millis));
        timings.add(
            new AuditResult.Timing(
                member.name,
                millis.applyAsLong(slowest),
                jury.tools().grader().timeLimit().millis(),
                slowest.reason(),
                firstTest(slowest::equals)));
      }
    }
    return timings;
  }

  private AuditResult.Catches catches() {
    List<CandidateProgram> caught = suspects.stream().filter(tests::haveCaught).toList();
    List<BitSet> catchers =
        caught.stream().map(one -> SetCover.where(tests.all(), one::isKnownToFail)).toList();
    BitSet alone = new BitSet();
    IntStream.range(0, caught.size())
        .filter(i -> ranAll(caught.get(i)) && catchers.get(i).cardinality() == 1)
        .forEach(i -> alone.or(catchers.get(i)));
    List<String> all = tests.all().stream().map(TestInput::name).toList();
    boolean isTelling =
        caught.stream().map(one -> one.name).distinct().count() >= LEAST_PROGRAMS_FOR_A_SUBSET;
    return new AuditResult.Catches(
        all,
        alone.stream().mapToObj(all::get).toList(),
        isTelling ? new SetCover(catchers).chosen().stream().mapToObj(all::get).toList() : all);
  }

  private List<String> ownRemarks() {
    List<String> remarks = new ArrayList<>();
    for (CandidateProgram member : jury.members()) {
      if (member.isKnownNotToBuild() || tests.haveCaught(member)) {
        String fault =
            tests.all().stream()
                .filter(member::isKnownToFail)
                .findFirst()
                .map(
                    test ->
                        " gets "
                            + member.resultOn(test).orElseThrow().verdict()
                            + " on the test "
                            + test.name())
                .orElse(" does not build");
        remarks.add(
            "The accepted program "
                + member.name
                + fault
                + (tests.haveCaughtOnlyAsSlow(member)
                    ? " here, so it votes only on small inputs"
                    : " here, so it has no vote")
                + "; 'assay run' shows more.");
      }
    }
    remarks.addAll(jury.remarks());
    if (pool.inputs().stream()
        .anyMatch(one -> jury.isDisputed(finder.confirmed(one).orElse(one.test())))) {
      remarks.add(
          "Other inputs on which an accepted program fails were left out; audit again when that is"
              + " settled.");
    }
    if (!jury.knowsValidity()) {
      remarks.add(
          "The problem has no grammar or validator. So new inputs keep to all that its tests show,"
              + " and count only where independent right programs agree on them. "
              + Ruling.NEXT_STEP);
    } else if (pool.inputs().stream()
        .anyMatch(
            one ->
                one.test().author() != null
                    && requireNonNull(one.test().author())
                        .resultOn(one.test())
                        .filter(result -> !result.passes())
                        .isPresent())) {
      remarks.add("Some inputs were left out, as " + Ruling.Doubt.UNSTEADY.text + ".");
    }
    return remarks;
  }
}
