package dev.assay.model;

import java.util.OptionalInt;

/**
 * A problem's limits as its settings give them.
 *
 * @param timeoutMargin how many times the limit a program must take that is meant to time out
 * @param outputMib absent where the limit should follow the size of the answer
 */
public record ProblemLimits(
    Time time,
    double timeoutMargin,
    int memoryMib,
    OptionalInt outputMib,
    OptionalInt codeKib,
    Limits compiler,
    Limits checker) {
  private static final int DEFAULT_OUTPUT_MIB = 8;

  /** Where the time limit comes from. */
  public sealed interface Time {}

  /** A time limit that is known before anything runs. */
  public record Given(int millis, String origin) implements Time {}

  /** The slowest accepted time, multiplied, and rounded up to a multiple of the resolution. */
  public record Derived(double multiplier, int resolutionMillis) implements Time {}

  public boolean derivesTime() {
    return time instanceof Derived;
  }

  public ProblemLimits withTime(Time other) {
    return new ProblemLimits(
        other, timeoutMargin, memoryMib, outputMib, codeKib, compiler, checker);
  }

  /** The limits of one run. Unless it is set, the output limit never refuses the answer itself. */
  public Limits forRun(int cpuMillis, long answerBytes) {
    int roomy = (int) Math.max(DEFAULT_OUTPUT_MIB, ((2 * answerBytes) >> 20) + 1);
    return new Limits(cpuMillis, memoryMib, outputMib.orElse(roomy));
  }
}
