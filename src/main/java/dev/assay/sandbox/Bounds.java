package dev.assay.sandbox;

/** Where the sandbox ends a run. Threads count as processes. */
public record Bounds(
    long cpuMillis,
    long wallMillis,
    int memoryMib,
    int stackMib,
    int outputMib,
    int scratchMib,
    int processes) {
  public Bounds withWall(long millis) {
    return new Bounds(cpuMillis, millis, memoryMib, stackMib, outputMib, scratchMib, processes);
  }
}
