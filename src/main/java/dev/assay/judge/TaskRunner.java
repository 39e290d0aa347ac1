package dev.assay.judge;

import dev.assay.model.Task;
import dev.assay.model.TaskResult;
import java.io.Closeable;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Carries out tasks, on this machine or on workers. */
public interface TaskRunner extends Closeable {
  /** The task's result; {@code instead} may give a cheaper task just before it starts. */
  CompletableFuture<TaskResult> submit(Task task, Supplier<Optional<Task>> instead);
}
