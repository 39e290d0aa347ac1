package dev.assay.batch;

import dev.assay.model.AssayException;
import dev.assay.testdata.Workshop;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The job that writes generated inputs and their answers. Each file depends on the seed and its
 * number alone.
 */
public final class Generation implements Conveyor.Stage<Generation.Pair, Generation.Pair> {
  private final Workshop workshop;
  private final Pool pool;
  private final long seed;
  private final List<Pair> pairs;
  private final Interruption interruption;

  /** Two files to write, and which cases of the set they hold. */
  public record Pair(long first, int cases, Path input, Path answer) {}

  public Generation(
      Workshop workshop, Pool pool, long seed, List<Pair> pairs, Interruption interruption) {
    this.workshop = workshop;
    this.pool = pool;
    this.seed = seed;
    this.pairs = pairs;
    this.interruption = interruption;
  }

  public void run(Progress progress) {
    Jobs jobs = Jobs.unrecorded();
    jobs.execute(name(), 0, List.of(jobs.step(this, progress, interruption)));
  }

  @Override
  public String name() {
    return "generate";
  }

  @Override
  public Conveyor.Items<Pair> items() {
    return Conveyor.Items.of(pairs);
  }

  @Override
  public List<CompletableFuture<Pair>> start(List<Pair> portion) {
    return portion.stream()
        .map(
            pair ->
                pool.submit(
                    () -> {
                      try {
                        workshop.generatePair(
                            seed, pair.first(), pair.cases(), pair.input(), pair.answer());
                      } catch (Workshop.BadData e) {
                        throw AssayException.usage(
                            "nothing was written, as the generated input from case "
                                + (pair.first() + 1)
                                + " on cannot be used: "
                                + e.getMessage(),
                            e);
                      }
                      return pair;
                    }))
        .toList();
  }

  /** The files are on the disk for good before they take their real names. */
  @Override
  public void store(List<Pair> finished) throws IOException {
    for (Pair pair : finished) {
      for (Path file : List.of(pair.input(), pair.answer())) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
          channel.force(false);
        }
      }
    }
  }
}
