package dev.assay.authoring;

import dev.assay.io.AssayException;
import dev.assay.io.AtomicFiles;
import dev.assay.io.Data;
import dev.assay.io.Folders;
import dev.assay.io.Spool;
import dev.assay.judge.split.SlicedInput;
import dev.assay.model.ProgramSource;
import dev.assay.model.Slice;
import dev.assay.model.TestFile;
import dev.assay.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;

/** Looks for an input on which a program and the reference disagree, and shrinks it. */
public final class StressTester {
  /** Inputs are held in memory, many times over while they shrink. */
  static final int MAX_INPUT_BYTES = 16 << 20;

  private static final int BUILT_IN_BATCH = 200;
  private static final int OWN_BATCH = 50;
  private static final int SHOWN_LENGTH = 4000;

  private final ProblemTools tools;
  private final DifferentialTester tester;
  private final AtomicLong cases = new AtomicLong();
  private Optional<DifferentialTester.Failure> found = Optional.empty();

  /** The smallest failing input found; {@code onlyByCases} if no case could be edited. */
  public record Counterexample(
      Verdict verdict,
      String message,
      int cases,
      Data input,
      Data answer,
      String actual,
      boolean onlyByCases) {
    public String shown(Data data) throws IOException {
      return data.excerpt(SHOWN_LENGTH);
    }

    /** Saves the pair under a name that is free, and gives its path without ending. */
    public Path save(Path folder, String stem, AtomicFiles drafts) throws IOException {
      String name = stem;
      for (int n = 2;
          Files.exists(folder.resolve(name + ".in")) || Files.exists(folder.resolve(name + ".ans"));
          n++) {
        name = stem + "-" + n;
      }
      drafts.add(folder.resolve(name + ".ans"), answer);
      drafts.add(folder.resolve(name + ".in"), input);
      drafts.publish();
      return folder.resolve(name);
    }
  }

  public StressTester(ProblemTools tools, ProgramSource program, OptionalInt timeLimitMillis)
      throws IOException {
    this.tools = tools;
    tester = new DifferentialTester(tools, program, timeLimitMillis);
  }

  public long casesTried() {
    return cases.get();
  }

  public long runs() {
    return tester.runs();
  }

  /**
   * Tries generated inputs, and says whether one fails. Of the batches that run side by side the
   * first that fails counts, so the number of jobs changes nothing.
   */
  public boolean search(long seed, int jobs, BooleanSupplier mayGoOn) {
    for (long first = 0; found.isEmpty() && (first == 0 || mayGoOn.getAsBoolean()); first += jobs) {
      List<Long> batches = LongStream.range(first, first + jobs).boxed().toList();
      found =
          tools
              .grader()
              .pool()
              .map(batches, batch -> tryBatch(seed, batch))
              .flatMap(Optional::stream)
              .findFirst();
    }
    return found.isPresent();
  }

  private Optional<DifferentialTester.Failure> tryBatch(long seed, long batch) throws IOException {
    int most = tools.problem().format().generator().isPresent() ? BUILT_IN_BATCH : OWN_BATCH;
    int size = tester.takesBatches() ? most : 1;
    try (Spool input =
        Spool.of(
            tools.grader().temp(),
            out -> tools.generator().generate(seed, batch * size, size, out))) {
      return tryInput(input.data(), "a generated input");
    }
  }

  /** Tries an existing test file, and says whether it fails. */
  public boolean tryFile(Path file) throws IOException {
    SlicedInput split = tools.whole(new TestFile(Folders.name(file), file, null, tools.settings()));
    Slice whole = split.whole();
    if (whole == null) {
      throw AssayException.usage(Folders.shown(file) + ": " + split.fault());
    }
    found = tryInput(tools.data(whole.input()), Folders.shown(file));
    return found.isPresent();
  }

  private Optional<DifferentialTester.Failure> tryInput(Data input, String name)
      throws IOException {
    if (input.size() > MAX_INPUT_BYTES) {
      throw AssayException.usage(
          "%s is over the limit of %s MiB for shrinking; 'assay split' makes smaller files"
              .formatted(name, MAX_INPUT_BYTES >> 20));
    }
    try {
      List<String> all = tester.cases(input);
      cases.addAndGet(all.size());
      for (List<String> run :
          tester.takesBatches() ? List.of(all) : all.stream().map(List::of).toList()) {
        Optional<DifferentialTester.Failure> failure = tester.test(run);
        if (failure.isPresent()) {
          return failure;
        }
      }
      return Optional.empty();
    } catch (BadData e) {
      throw AssayException.usage(name + " cannot be used: " + e.getMessage(), e);
    }
  }

  /** Shrinks the failure that was found. */
  public Counterexample shrink(BooleanSupplier mayGoOn) throws IOException {
    Shrinker shrinker = new Shrinker(tools, tester, found.orElseThrow(), mayGoOn);
    DifferentialTester.Failure smallest = shrinker.shrink();
    return new Counterexample(
        smallest.result().verdict(),
        smallest.result().detail().message(),
        smallest.cases().size(),
        smallest.input(),
        smallest.answer(),
        tester.output(smallest.input(), SHOWN_LENGTH),
        !shrinker.editsCases());
  }
}
