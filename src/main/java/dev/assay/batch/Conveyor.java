package dev.assay.batch;

import dev.assay.store.RunRecorder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.ItemWriter;

/**
 * The reader, processor and writer of a step whose items are worked on side by side.
 *
 * <p>A chunk is one portion of items. The reader takes as many as there is room for, the processor
 * starts them, and the writer stores whichever have finished, from this chunk or an earlier one. So
 * no worker waits at a chunk's end for one slow item, results are committed at least twice a
 * second, and only the step's own thread ever touches the database.
 */
final class Conveyor<I, O>
    implements ItemReader<List<I>>,
        ItemProcessor<List<I>, List<CompletableFuture<O>>>,
        ItemWriter<List<CompletableFuture<O>>> {
  private static final int PORTION = RunRecorder.ROWS_A_COMMIT;
  private static final int ROOM = 2 * PORTION;
  private static final long COMMIT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final int NAP_MILLIS = 100;

  /** What a step does. */
  interface Stage<I, O> {
    String name();

    /** Called once, when the steps before have finished. */
    Items<I> items() throws IOException;

    /** Starts work on each item. */
    List<CompletableFuture<O>> start(List<I> portion) throws IOException;

    /** Takes finished work, inside the chunk's transaction. */
    void store(List<O> finished) throws IOException;

    /** Called inside the last transaction. */
    default void finish() throws IOException {}
  }

  /** A stage's items, which need not all exist at once. */
  record Items<I>(Iterator<I> iterator, long count) {
    static <I> Items<I> of(List<I> list) {
      return new Items<>(list.iterator(), list.size());
    }
  }

  private final Stage<I, O> stage;
  private final Progress progress;
  private final Interruption interruption;
  private final BlockingQueue<CompletableFuture<O>> finished = new LinkedBlockingQueue<>();
  private final Semaphore wakeUp = new Semaphore(0);
  private final AtomicInteger running = new AtomicInteger();
  private volatile boolean sourceOpen = true;
  private @Nullable Iterator<I> source;
  private @Nullable RuntimeException failure;
  private int unstored;
  private boolean done;

  Conveyor(Stage<I, O> stage, Progress progress, Interruption interruption) {
    this.stage = stage;
    this.progress = progress;
    this.interruption = interruption;
  }

  @Override
  public @Nullable List<I> read() throws IOException {
    if (failure != null) {
      throw failure;
    }
    interruption.throwIfRequested();
    if (done) {
      return null;
    } else if (source == null) {
      Items<I> items = stage.items();
      source = items.iterator();
      progress.begin(stage.name(), items.count());
    }
    List<I> portion = new ArrayList<>();
    while (portion.size() < PORTION && unstored + portion.size() < ROOM && source.hasNext()) {
      portion.add(source.next());
    }
    sourceOpen = source.hasNext();
    return portion;
  }

  @Override
  public List<CompletableFuture<O>> process(List<I> portion) throws IOException {
    return stage.start(portion);
  }

  @Override
  public void write(Chunk<? extends List<CompletableFuture<O>>> chunk)
      throws IOException, InterruptedException {
    for (List<CompletableFuture<O>> started : chunk) {
      unstored += started.size();
      running.addAndGet(started.size());
      started.forEach(work -> work.whenComplete((result, error) -> arrived(work)).isDone());
    }
    long deadline = System.nanoTime() + COMMIT_NANOS;
    while (!isTimeToStore() && !interruption.isRequested() && System.nanoTime() < deadline) {
      wakeUp.tryAcquire(NAP_MILLIS, TimeUnit.MILLISECONDS);
    }
    wakeUp.drainPermits();
    List<O> results = takeFinished();
    if (!results.isEmpty()) {
      stage.store(results);
    }
    progress.advance(results.size());
    if (unstored == 0 && !sourceOpen && failure == null) {
      stage.finish();
      progress.end();
      done = true;
    }
  }

  private void arrived(CompletableFuture<O> work) {
    // What ends after an interruption may have been ended by it.
    if (!interruption.isRequested()) {
      finished.add(work);
      running.decrementAndGet();
      if (isTimeToStore()) {
        wakeUp.release();
      }
    }
  }

  private boolean isTimeToStore() {
    return running.get() == 0
        || finished.size() >= PORTION
        || (sourceOpen && running.get() < PORTION / 4);
  }

  /** A failure is kept for the next chunk, so that the results beside it are committed first. */
  private List<O> takeFinished() {
    List<CompletableFuture<O>> taken = new ArrayList<>();
    finished.drainTo(taken, PORTION);
    unstored -= taken.size();
    List<O> results = new ArrayList<>();
    for (CompletableFuture<O> work : taken) {
      try {
        results.add(work.join());
      } catch (CompletionException e) {
        failure = failure == null ? e : failure;
      }
    }
    return results;
  }
}
