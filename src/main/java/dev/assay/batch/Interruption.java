package dev.assay.batch;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Asks work to stop at its next commit. No thread is interrupted, as that would close H2's file.
 */
public final class Interruption {
  private final CompletableFuture<Boolean> requested = new CompletableFuture<>();
  private volatile boolean heeded;

  /** Work stopped because it was asked to. */
  public static final class Stopped extends RuntimeException {
    public Stopped(String message) {
      super(message);
    }
  }

  /** Says that work has begun which looks at this, and has something to put in order first. */
  public void heed() {
    heeded = true;
  }

  /** Asks for the stop, and says whether there is any point in waiting for it. */
  public boolean request() {
    requested.complete(true);
    return heeded;
  }

  public boolean isRequested() {
    return requested.isDone();
  }

  public void throwIfRequested() {
    if (isRequested()) {
      throw new Stopped("interrupted");
    }
  }

  /** Has something done the moment that a stop is asked for. */
  public void onRequest(Runnable action) {
    requested.thenRun(action).isDone();
  }

  public void await() {
    heed();
    requested.join();
  }

  /** Waits so long, or until a stop is asked for. */
  public void pause(long millis) {
    try {
      requested.get(millis, TimeUnit.MILLISECONDS);
    } catch (TimeoutException | ExecutionException e) {
      // No stop was asked for.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
