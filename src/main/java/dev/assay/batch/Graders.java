package dev.assay.batch;

import dev.assay.judge.Judge;
import dev.assay.model.Broker;
import dev.assay.model.Result;
import dev.assay.model.Task;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Whoever carries out tasks: this machine, or workers. */
public interface Graders extends Closeable {
  /** The task's result; {@code instead} may give a cheaper task at the last moment. */
  CompletableFuture<Result> submit(Task task, Supplier<Optional<Task>> instead);

  @Override
  default void close() throws IOException {}

  /** Starts the graders of a run that has a broker. Local runs never load what is behind it. */
  interface Remote {
    Graders start(Broker broker, Bench bench, Progress progress);
  }

  static Graders local(Judge judge, Pool pool) {
    return (task, instead) -> pool.submit(() -> judge.run(instead.get().orElse(task)));
  }
}
