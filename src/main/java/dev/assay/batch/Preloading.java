package dev.assay.batch;

import dev.assay.judge.Engine;
import java.util.List;
import org.springframework.batch.core.observability.jfr.events.job.JobExecutionEvent;
import org.springframework.batch.core.observability.jfr.events.job.JobLaunchEvent;
import org.springframework.batch.core.observability.jfr.events.step.StepExecutionEvent;
import org.springframework.batch.core.observability.jfr.events.step.chunk.ChunkTransactionEvent;
import org.springframework.batch.core.observability.jfr.events.step.chunk.ChunkWriteEvent;
import org.springframework.batch.core.observability.jfr.events.step.chunk.ItemProcessEvent;
import org.springframework.batch.core.observability.jfr.events.step.chunk.ItemReadEvent;
import org.springframework.batch.core.observability.jfr.events.step.tasklet.TaskletExecutionEvent;
import org.springframework.core.convert.support.DefaultConversionService;

/** Sets up what is slow the first time on a second core, while the first reads the command line. */
public final class Preloading {
  private Preloading() {}

  public static void start() {
    Thread thread =
        new Thread("preloading") {
          @Override
          public void run() {
            preload();
          }
        };
    thread.setDaemon(true);
    thread.start();
  }

  private static void preload() {
    Engine.fingerprint();
    DefaultConversionService.getSharedInstance();
    // The JVM instruments each of Spring Batch's flight-recorder events when it is first used.
    for (Class<?> event :
        List.of(
            JobLaunchEvent.class,
            JobExecutionEvent.class,
            StepExecutionEvent.class,
            ChunkTransactionEvent.class,
            ItemReadEvent.class,
            ItemProcessEvent.class,
            ChunkWriteEvent.class,
            TaskletExecutionEvent.class)) {
      try {
        Class.forName(event.getName());
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
