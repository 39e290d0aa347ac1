package dev.assay.testdata.stress;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.assay.cases.split.SlicedInput;
import dev.assay.grammar.make.GrammarGenerator;
import dev.assay.io.AssayException;
import dev.assay.io.Data;
import dev.assay.io.Deadline;
import dev.assay.io.Folders;
import dev.assay.io.Spool;
import dev.assay.io.Texts;
import dev.assay.judge.score.Score;
import dev.assay.model.format.CaseFormat;
import dev.assay.model.problem.Submission;
import dev.assay.model.problem.TestFile;
import dev.assay.model.problem.TestSettings;
import dev.assay.model.run.Grade;
import dev.assay.model.run.TestResult;
import dev.assay.model.task.ResultSummary;
import dev.assay.model.task.Slice;
import dev.assay.testdata.BadData;
import dev.assay.testdata.CaseList;
import dev.assay.testdata.Failure;
import dev.assay.testdata.FailureFinder;
import dev.assay.testdata.InputGenerator;
import dev.assay.testdata.InputTexts;
import dev.assay.testdata.InputValidator;
import dev.assay.testdata.OrderedSearch;
import dev.assay.testdata.ProblemTools;
import dev.assay.testdata.RecipeVariations;
import dev.assay.testdata.jury.CandidateProgram;
import dev.assay.testdata.jury.DifferentialTester;
import dev.assay.testdata.jury.Jury;
import dev.assay.testdata.jury.Ruling;
import dev.assay.testdata.shrink.Counterexample;
import dev.assay.testdata.shrink.Shrinker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.function.IOFunction;

/** Looks for an input on which a program and the reference disagree. */
public final class StressTester {
  private static final int BUILT_IN_BATCH = 200;
  private static final int OWN_BATCH = 50;
  private static final int SMALL_BYTES = 60;
  private static final long SLOW_NANOS = 500_000_000;

  private final ProblemTools tools;
  private final CaseFormat format;
  private final Submission program;
  private final Jury jury;
  private final CandidateProgram candidate;
  private final DifferentialTester tester;
  private final RecipeVariations recipes;
  private DifferentialTester.Standard standard = DifferentialTester.Standard.EXAMPLE;
  private long shrinkingRuns;
  private final Map<String, TestResult> stored = new ConcurrentHashMap<>();
  private final AtomicLong cases = new AtomicLong();
  private final AtomicLong unusable = new AtomicLong();
  private final Set<String> remarks = Collections.synchronizedSet(new LinkedHashSet<>());

  /** The numbers of the attempts whose input the problem's own generator vouches for. */
  private final Set<Long> knownValid = ConcurrentHashMap.newKeySet();

  private volatile String objection = "";

  /** A brute force that has run out of time gets only far smaller inputs from then on. */
  private final AtomicLong mostBytes = new AtomicLong(Long.MAX_VALUE);

  private final boolean hasOwnReference;
  private Optional<Failure> found = Optional.empty();

  /** {@code reference} answers in place of the problem's own. */
  public StressTester(ProblemTools tools, Submission program, Optional<Submission> reference)
      throws IOException {
    this.tools = tools;
    this.program = program;
    hasOwnReference = reference.isPresent();
    format = tools.problem().format();
    tools.buildAhead(program);
    jury = Jury.against(tools, program, reference);
    tools.ready(program).guess().ifPresent(remarks::add);
    candidate = CandidateProgram.of(tools, program);
    tester = tester(DifferentialTester.Standard.PROOF);
    recipes = new RecipeVariations(tools);
  }

  private DifferentialTester tester(DifferentialTester.Standard wanted) {
    return new DifferentialTester(jury, candidate, wanted, FailureFinder.WHOLE_LIMIT);
  }

  /** Why the failure that was found is only a lead, if it is one. */
  public Optional<Ruling.Doubt> doubt() {
    return tester
        .lead()
        .filter(lead -> standard == DifferentialTester.Standard.LEAD)
        .map(DifferentialTester.Lead::doubt);
  }

  public long casesTried() {
    return cases.get();
  }

  public long runs() {
    return tester.runs() + shrinkingRuns;
  }

  /** What was guessed or left out in the search. */
  public List<String> remarks() throws IOException {
    List<String> all = new ArrayList<>(remarks);
    if (unusable.get() > 0 && found.isEmpty()) {
      all.add(
          "Left out as unusable: "
              + Texts.count(unusable.get(), "generated input")
              + "; one because: "
              + Texts.firstLine(objection));
    }
    all.addAll(jury.remarks());
    all.add(scoreShortOfFull());
    all.removeIf(String::isEmpty);
    return all;
  }

  /** A program can be as good as the reference on every test, and still lack points. */
  private String scoreShortOfFull() throws IOException {
    List<TestFile> tests = tools.problem().tests();
    if (found.isPresent()
        || stored.size() < tests.size()
        || tests.stream().anyMatch(test -> test.answer() == null)) {
      return "";
    }
    Grade grade =
        tools
            .grader()
            .scorer()
            .grade(
                program,
                ResultSummary.BUILT,
                tests.stream().map(test -> requireNonNull(stored.get(test.name()))).toList());
    Double score = grade.score();
    Double most = grade.maxScore();
    return score == null || most == null || score > most - Score.EPSILON
        ? ""
        : "It scores %s of %s on the tests, where the reference does no better."
            .formatted(Texts.score(score), Texts.score(most));
  }

  /** Runs numbered attempts until one fails, and gives its number. */
  private OptionalLong search(
      long count, double seconds, IOFunction<Long, Optional<Failure>> attempt) {
    Optional<OrderedSearch.Found<Failure>> first =
        new OrderedSearch(tools.machine().pool(), new Deadline(seconds, tools.stopSignal()))
            .first(0, count, attempt);
    found = first.map(OrderedSearch.Found::value);
    return first.stream().mapToLong(OrderedSearch.Found::number).findFirst();
  }

  /** Tries the problem's tests, the smallest first, and gives one that fails. */
  public Optional<TestFile> tryTests() {
    IdentityHashMap<TestFile, Long> sizes = new IdentityHashMap<>();
    tools.problem().tests().forEach(test -> sizes.put(test, test.input().toFile().length()));
    List<TestFile> tests = tools.problem().tests().stream().sorted(comparing(sizes::get)).toList();
    OptionalLong failed =
        search(
            tests.size(),
            Double.POSITIVE_INFINITY,
            index -> tryStored(tests.get(index.intValue())));
    return failed.stream().mapToObj(index -> tests.get((int) index)).findFirst();
  }

  private Optional<Failure> tryStored(TestFile test) throws IOException {
    try {
      FailureFinder.Outcome outcome = tester.test(test);
      stored.put(test.name(), outcome.result());
      cases.addAndGet(outcome.result().summary().cases());
      return outcome.failure();
    } catch (BadData e) {
      remarks.add(test.shown() + " was not tried: " + Texts.firstLine(Texts.cause(e)));
      return Optional.empty();
    }
  }

  /** Tries a file, and says whether it fails. */
  public boolean tryFile(Path file) throws IOException {
    Optional<TestFile> test =
        tools.problem().tests().stream().filter(one -> one.input().equals(file)).findFirst();
    if (test.isPresent()) {
      int before = remarks.size();
      found = tryStored(test.get());
      AssayException.require(remarks.size() == before, String.join("\n", remarks));
      return found.isPresent();
    }
    SlicedInput split = tools.whole(new TestFile(Folders.name(file), file, null, tools.settings()));
    Slice whole = split.whole();
    if (whole == null) {
      throw AssayException.usage(Folders.shown(file) + ": " + split.fault());
    }
    found = tryInput(tools.data(whole.input()), Folders.shown(file));
    takeLead();
    return found.isPresent();
  }

  private void takeLead() {
    if (found.isEmpty() && tester.lead().isPresent()) {
      standard = DifferentialTester.Standard.LEAD;
      found = tester.lead().map(DifferentialTester.Lead::failure);
    }
  }

  /** Tries generated inputs, at least one, and says whether one fails or is a lead. */
  public boolean search(long seed, double seconds) throws IOException {
    InputGenerator generator = tools.generator();
    generator.remark().ifPresent(remarks::add);
    remarks.addAll(tools.validator().caveats());
    boolean needsVote = generator.usesGrammar() && !jury.knowsValidity();
    if (needsVote) {
      jury.seatContestants();
    }
    boolean endsAtLead = needsVote && !recipes.exist() && !jury.hasSecondOpinion();
    IOFunction<Long, Optional<Failure>> attempt =
        number -> {
          Optional<Failure> failure =
              generator.usesGrammar() ? tryMadeUp(seed, number) : tryBatch(seed, number);
          return endsAtLead ? tester.lead().map(DifferentialTester.Lead::failure) : failure;
        };
    long before = cases.get();
    OptionalLong number = search(Long.MAX_VALUE, seconds, attempt);
    if (number.isEmpty() && cases.get() == before) {
      number = search(1, Double.POSITIVE_INFINITY, attempt);
    }
    if (number.isPresent() && !endsAtLead) {
      standard =
          needsVote && !knownValid.contains(number.getAsLong())
              ? DifferentialTester.Standard.PROOF
              : standard;
      return true;
    }
    found = Optional.empty();
    takeLead();
    if (found.isEmpty() && cases.get() == before && !tools.stopSignal().isRequested()) {
      throw generator.noUsableInput(objection);
    }
    return found.isPresent();
  }

  private Optional<Failure> tryBatch(long seed, long batch) throws IOException {
    int most = format.generator().isPresent() ? BUILT_IN_BATCH : OWN_BATCH;
    int size = CaseList.takesBatches(format) ? most : 1;
    try (Spool input =
        Spool.of(
            tools.machine().temp(),
            out -> tools.generator().generate(seed, batch * size, size, out))) {
      return tryInput(input.data(), "a generated input");
    }
  }

  private Optional<Failure> tryMadeUp(long seed, long number) throws IOException {
    long size = 0;
    long start = System.nanoTime();
    try {
      Random random = GrammarGenerator.random(seed, number);
      // Two of three come from the commands that made the tests, and few of those have their full
      // size.
      RecipeVariations.Call call =
          recipes.exist() && number % 3 > 0
              ? recipes.call(number / 3, number % 32 != 8, random)
              : null;
      Data input =
          call == null
              ? InputTexts.withinLimit(
                  tools.generator().fromGrammar(recipes.exist() ? number / 3 : number, random))
              : recipes.run(call);
      size = input.size();
      if (size > mostBytes.get()) {
        return Optional.empty();
      }
      start = System.nanoTime();
      boolean isKnownValid = call != null && call.isKnownValid();
      if (isKnownValid) {
        knownValid.add(number);
      }
      TestSettings settings = call == null ? tools.settings() : call.settings();
      Optional<Failure> failure =
          isKnownValid ? tester.test(input, settings) : tester.testMadeUp(input, settings);
      cases.addAndGet(
          format.dividesFiles() ? InputValidator.countCases(format.readFile(input)) : 1);
      return failure;
    } catch (BadData e) {
      unusable.incrementAndGet();
      objection = Texts.cause(e);
      return Optional.empty();
    } finally {
      if (hasOwnReference && size > SMALL_BYTES && System.nanoTime() - start > SLOW_NANOS) {
        mostBytes.accumulateAndGet(size / 2, Math::min);
      }
    }
  }

  private Optional<Failure> tryInput(Data input, String name) throws IOException {
    try {
      CaseList list = CaseList.of(format, InputTexts.withinLimit(input));
      Optional<Failure> failure =
          list.cases().isEmpty() ? Optional.empty() : testGiven(list.input());
      cases.addAndGet(list.cases().size());
      return failure;
    } catch (BadData e) {
      throw AssayException.usage(name + " cannot be used: " + e.getMessage(), e);
    }
  }

  /** The jury's programs may disagree even on an input that is valid. */
  private Optional<Failure> testGiven(Data input) throws IOException {
    try {
      return tester.test(input, tools.settings());
    } catch (BadData e) {
      if (tester.lead().isEmpty()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** Shrinks the failure that was found. */
  public Counterexample shrink(double seconds) throws IOException {
    DifferentialTester shrinking = tester(standard);
    Counterexample example =
        Shrinker.shrink(
            shrinking,
            found.orElseThrow(),
            Optional.empty(),
            new Deadline(seconds, tools.stopSignal()));
    shrinkingRuns = shrinking.runs();
    Optional<DifferentialTester.Lead> split =
        shrinking.lead().filter(lead -> standard == DifferentialTester.Standard.EXAMPLE);
    if (split.isPresent()) {
      remarks.add(
          "The accepted programs disagree on some inputs, which were left out; one is '%s'."
              .formatted(Texts.oneLine(split.get().failure().input().excerpt(Texts.VALUE_LENGTH))));
    }
    return example;
  }
}
