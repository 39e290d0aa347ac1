package dev.assay.sandbox;

/** Where the sandbox ends a run. Threads count as processes. */
public record SandboxLimits(
    long cpuMillis,
    long wallMillis,
    int memoryMib,
    int stackMib,
    int outputMib,
    int scratchMib,
    int processes) {
  public SandboxLimits withWall(long millis) {
    return new SandboxLimits(
        cpuMillis, millis, memoryMib, stackMib, outputMib, scratchMib, processes);
  }
}
