package dev.assay.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a run of a program used. */
public record Usage(long cpuMillis, long wallMillis, long memoryKib) implements Serializable {
  /** The most of each, since limits hold for each run alone. */
  public static @Nullable Usage peak(@Nullable Usage a, @Nullable Usage b) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    return new Usage(
        Math.max(a.cpuMillis, b.cpuMillis),
        Math.max(a.wallMillis, b.wallMillis),
        Math.max(a.memoryKib, b.memoryKib));
  }
}
