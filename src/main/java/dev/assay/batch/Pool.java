package dev.assay.batch;

import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The threads that work on a job's items. */
public final class Pool implements Closeable {
  private static final int PATIENCE_SECONDS = 5;

  private final ExecutorService threads;
  private volatile boolean closed;

  /** Work that reads or writes files. */
  public interface Work<T> {
    T call() throws IOException;
  }

  public Pool(int size) {
    threads =
        Executors.newFixedThreadPool(
            size,
            work -> {
              Thread thread = new Thread(work, "worker");
              thread.setDaemon(true);
              return thread;
            });
  }

  public <T> CompletableFuture<T> submit(Work<T> work) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            if (closed) {
              throw new CancellationException();
            }
            return work.call();
          } catch (IOException e) {
            throw new CompletionException(e);
          }
        },
        threads);
  }

  /** Drops the work that has not begun, and waits a little for the rest. */
  @Override
  public void close() {
    closed = true;
    threads.shutdown();
    try {
      threads.awaitTermination(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
