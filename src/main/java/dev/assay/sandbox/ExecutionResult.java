package dev.assay.sandbox;

import dev.assay.io.Data;
import dev.assay.model.Usage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What the sandbox saw of a run. Closing it deletes outputs that were too large for memory.
 *
 * @param startError why the program could not be started, or empty
 * @param signal the signal that ended it, or 0
 * @param threads the most threads and processes seen at once
 * @param endMicros when it ended, on a clock that all runs on this machine share
 * @param waitedMillis the part of its wall time in which it waited for a core or a disk
 * @param errors standard error; the middle of a long one is left out
 */
public record ExecutionResult(
    Tripped tripped,
    String startError,
    int exitStatus,
    int signal,
    Usage usage,
    int threads,
    long endMicros,
    long waitedMillis,
    Data output,
    String errors,
    Map<String, Data> collected,
    List<Path> spilled)
    implements Closeable {

  /** Which bound ended the run, or was found passed after it. */
  public enum Tripped {
    NONE,
    CPU,
    WALL,
    MEMORY,
    OUTPUT,
    CANCELLED
  }

  /** This run as tighter bounds on time would have ended it, but with all that it used. */
  public ExecutionResult heldTo(SandboxLimits bounds) {
    if (tripped == Tripped.CANCELLED) {
      return this;
    } else if (usage.cpuMillis() > bounds.cpuMillis()) {
      return with(Tripped.CPU);
    }
    return usage.wallMillis() - waitedMillis > bounds.wallMillis() ? with(Tripped.WALL) : this;
  }

  private ExecutionResult with(Tripped other) {
    return new ExecutionResult(
        other,
        startError,
        exitStatus,
        signal,
        usage,
        threads,
        endMicros,
        waitedMillis,
        output,
        errors,
        collected,
        spilled);
  }

  /** Whether the program started, kept its bounds and exited by itself. */
  public boolean exited() {
    return tripped == Tripped.NONE && signal == 0 && startError.isEmpty();
  }

  public boolean timedOut() {
    return tripped == Tripped.CPU || tripped == Tripped.WALL;
  }

  public boolean exitedWith(int status) {
    return exited() && exitStatus == status;
  }

  /** Whether a signal ended it that the system sends when it shuts down or lacks memory. */
  public boolean wasKilledFromOutside() {
    return tripped == Tripped.NONE && (signal == 9 || signal == 15);
  }

  /** How the run ended, as the end of a sentence about the program. */
  public String ending() {
    return switch (tripped) {
      case CPU, WALL -> "ran out of time";
      case MEMORY -> "ran out of memory";
      case OUTPUT -> "printed too much";
      case CANCELLED -> "was stopped";
      case NONE -> ownEnding();
    };
  }

  private String ownEnding() {
    if (!startError.isEmpty()) {
      return "could not be started (" + startError + ")";
    }
    return signal == 0
        ? "exited with status " + exitStatus
        : "was ended by signal " + signal + signalName();
  }

  private String signalName() {
    return switch (signal) {
      case 4 -> " (illegal instruction)";
      case 6 -> " (aborted)";
      case 8 -> " (arithmetic error)";
      case 9 -> " (killed)";
      case 11 -> " (segmentation fault)";
      case 13 -> " (broken pipe)";
      case 15 -> " (terminated)";
      case 25 -> " (file too large)";
      default -> "";
    };
  }

  /** The two ends of standard error: some runtimes explain a crash first, and others last. */
  public String errorExcerpt() {
    String text = errors.strip();
    return text.codePointCount(0, text.length()) <= 600
        ? text
        : text.substring(0, text.offsetByCodePoints(0, 300))
            + "\n...\n"
            + text.substring(text.offsetByCodePoints(text.length(), -300));
  }

  @Override
  public void close() throws IOException {
    for (Path file : spilled) {
      Files.deleteIfExists(file);
    }
  }
}
