package dev.assay.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.store.RunRecorder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.AbstractStep;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemReader;
import org.springframework.batch.infrastructure.item.ItemWriter;

/**
 * A step whose processor only starts each item, and whose writer gets whichever have finished.
 *
 * <p>A chunk-oriented step would leave workers idle while the slowest item of a chunk ends. Here
 * the reader keeps ahead of them, results are committed at least twice a second, and only the
 * step's own thread touches the database.
 */
final class AsyncTaskStep<I, O> extends AbstractStep {
  private static final int CHUNK = RunRecorder.ROWS_PER_COMMIT;
  private static final long COMMIT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
  private static final int POLL_MILLIS = 100;

  private final ItemReader<I> reader;
  private final ItemProcessor<I, CompletableFuture<O>> processor;
  private final ItemWriter<O> writer;
  private final BatchRuntime batch;
  private final BlockingQueue<CompletableFuture<O>> finished = new LinkedBlockingQueue<>();
  private final Semaphore wakeUp = new Semaphore(0);
  private final AtomicInteger running = new AtomicInteger();
  private volatile boolean moreToRead = true;
  private @Nullable CompletionException failure;
  private int unwritten;

  AsyncTaskStep(
      String name,
      ItemReader<I> reader,
      ItemProcessor<I, CompletableFuture<O>> processor,
      ItemWriter<O> writer,
      BatchRuntime batch) {
    super(batch.repository);
    setName(name);
    this.reader = reader;
    this.processor = processor;
    this.writer = writer;
    this.batch = batch;
  }

  @Override
  protected void doExecute(StepExecution execution) throws Exception {
    while (moreToRead || unwritten > 0) {
      batch.checkInterrupted(execution);
      startItems(execution);
      awaitResults();
      Chunk<O> results = takeFinished();
      if (!results.isEmpty()) {
        batch.inTransaction(() -> write(results, execution));
      }
      batch.progress.advance(results.size());
      if (failure != null) {
        throw failure;
      }
    }
  }

  private void startItems(StepExecution execution) throws Exception {
    for (int started = 0; moreToRead && started < CHUNK && unwritten < 2 * CHUNK; started++) {
      I item = reader.read();
      if (item == null) {
        moreToRead = false;
        return;
      }
      execution.setReadCount(execution.getReadCount() + 1);
      CompletableFuture<O> work = requireNonNull(processor.process(item));
      unwritten++;
      running.incrementAndGet();
      work.whenComplete((result, error) -> onFinished(work)).isDone();
    }
  }

  private void onFinished(CompletableFuture<O> work) {
    // What ends after a stop was asked for may have been ended by it.
    if (!batch.stopSignal.isRequested()) {
      finished.add(work);
      running.decrementAndGet();
      if (isTimeToWrite()) {
        wakeUp.release();
      }
    }
  }

  private boolean isTimeToWrite() {
    return running.get() == 0
        || finished.size() >= CHUNK
        || (moreToRead && running.get() < CHUNK / 4);
  }

  private void awaitResults() throws InterruptedException {
    long deadline = System.nanoTime() + COMMIT_NANOS;
    while (!isTimeToWrite() && !batch.stopSignal.isRequested() && System.nanoTime() < deadline) {
      wakeUp.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS);
    }
    wakeUp.drainPermits();
  }

  /** A failure is kept for later, so that the results beside it are committed first. */
  private Chunk<O> takeFinished() {
    List<CompletableFuture<O>> taken = new ArrayList<>();
    unwritten -= finished.drainTo(taken, CHUNK);
    Chunk<O> results = new Chunk<>();
    for (CompletableFuture<O> work : taken) {
      try {
        results.add(work.join());
      } catch (CompletionException e) {
        failure = requireNonNullElse(failure, e);
      }
    }
    return results;
  }

  private Chunk<O> write(Chunk<O> results, StepExecution execution) throws Exception {
    writer.write(results);
    execution.setWriteCount(execution.getWriteCount() + results.size());
    execution.incrementCommitCount();
    getJobRepository().update(execution);
    return results;
  }
}
