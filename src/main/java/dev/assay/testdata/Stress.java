package dev.assay.testdata;

import dev.assay.judge.SplitTest;
import dev.assay.judge.Spool;
import dev.assay.model.AssayException;
import dev.assay.model.Data;
import dev.assay.model.Folders;
import dev.assay.model.ProgramSource;
import dev.assay.model.Slice;
import dev.assay.model.TestFile;
import dev.assay.model.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** Looks for an input on which a program and the reference disagree, and shrinks it. */
public final class Stress {
  /** Inputs are held in memory, many times over while they shrink. */
  static final int MAX_INPUT_BYTES = 16 << 20;

  private static final int BUILT_IN_BATCH = 200;
  private static final int OWN_BATCH = 50;
  private static final int SHOWN_LENGTH = 4000;

  private final Workshop workshop;
  private final Duel duel;
  private final AtomicLong cases = new AtomicLong();

  /** A failure that has yet to be shrunk. */
  public static final class Found {
    private final Duel.Failure failure;

    private Found(Duel.Failure failure) {
      this.failure = failure;
    }
  }

  /** The smallest failing input that was reached. */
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
  }

  public Stress(Workshop workshop, ProgramSource program, OptionalInt timeLimitMillis)
      throws IOException {
    this.workshop = workshop;
    duel = new Duel(workshop, program, timeLimitMillis);
  }

  public long casesTried() {
    return cases.get();
  }

  public long runs() {
    return duel.runs();
  }

  /** Tries one batch of the set that a seed stands for. Any thread may call this. */
  public Optional<Found> tryBatch(long seed, long batch) throws IOException {
    int size = !duel.takesBatches() ? 1 : workshop.isBuiltIn() ? BUILT_IN_BATCH : OWN_BATCH;
    try (Spool input = new Spool(workshop.temp())) {
      workshop.generate(seed, batch * size, size, input);
      return tryInput(input.data(), "a generated input");
    }
  }

  /** Tries an existing test file. */
  public Optional<Found> tryFile(Path file) throws IOException {
    SplitTest split =
        workshop.whole(new TestFile(Folders.name(file), file, null, workshop.settings()));
    Slice whole = split.whole();
    if (whole == null) {
      throw AssayException.usage(Folders.shown(file) + ": " + split.fault());
    }
    return tryInput(workshop.data(whole.input()), Folders.shown(file));
  }

  private Optional<Found> tryInput(Data input, String name) throws IOException {
    if (input.size() > MAX_INPUT_BYTES) {
      throw AssayException.usage(
          name
              + " is over the limit of "
              + (MAX_INPUT_BYTES >> 20)
              + " MiB for shrinking; 'assay split' makes smaller files");
    }
    try {
      List<String> all = duel.cases(input);
      cases.addAndGet(all.size());
      for (List<String> run :
          duel.takesBatches() ? List.of(all) : all.stream().map(List::of).toList()) {
        Optional<Duel.Failure> failure = duel.test(run);
        if (failure.isPresent()) {
          return failure.map(Found::new);
        }
      }
      return Optional.empty();
    } catch (Workshop.BadData e) {
      throw AssayException.usage(name + " cannot be used: " + e.getMessage(), e);
    }
  }

  public Counterexample shrink(Found found, BooleanSupplier mayGoOn) throws IOException {
    Duel.Failure smallest = new Shrinker(workshop, duel, found.failure, mayGoOn).shrink();
    return new Counterexample(
        smallest.ruling().verdict(),
        smallest.ruling().detail().message(),
        smallest.cases().size(),
        smallest.input(),
        smallest.answer(),
        duel.output(smallest.input(), SHOWN_LENGTH),
        !workshop.isBuiltIn() && workshop.validators().isEmpty());
  }
}
