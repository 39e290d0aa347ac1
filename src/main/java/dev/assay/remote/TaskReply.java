package dev.assay.remote;

import dev.assay.model.TaskResult;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A worker's answer to a task: its result, or else why the task was given up. */
record TaskReply(int number, @Nullable TaskResult result, String failure) implements Serializable {}
