package dev.assay.job;

import dev.assay.io.Progress;
import java.util.function.LongSupplier;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.step.StepExecution;

/** Shows a step's name and number of items while it runs. */
record ProgressListener(Progress progress, LongSupplier total) implements StepExecutionListener {
  @Override
  public void beforeStep(StepExecution execution) {
    progress.begin(execution.getStepName(), total.getAsLong());
  }

  @Override
  public ExitStatus afterStep(StepExecution execution) {
    progress.end();
    return execution.getExitStatus();
  }
}
