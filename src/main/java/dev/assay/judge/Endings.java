package dev.assay.judge;

import dev.assay.compare.Ruling;
import dev.assay.language.Built;
import dev.assay.model.Limits;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.sandbox.Facts;

/** Turns the facts of a run into the verdict that they alone give. */
final class Endings {
  /** A time above this share of the limit is close to it. */
  private static final double CLOSE = 0.9;

  private static final int SEGMENTATION_FAULT = 11;
  private static final int FILE_TOO_LARGE = 25;

  private Endings() {}

  /** AC if the program ended well, so that its output decides. */
  static Ruling of(Facts facts, Limits limits, Built.Ready program) {
    if (!facts.startError().isEmpty()) {
      return Ruling.of(Verdict.JE, "the program " + facts.ending());
    }
    boolean failed = !facts.exitedWith(0);
    // A stack as large as the memory limit overflows a moment before the limit is seen to be
    // passed.
    boolean stackFull =
        facts.signal() == SEGMENTATION_FAULT
            && facts.usage().memoryKib() >> 10 >= limits.memoryMib() * 0.97;
    if (facts.tripped() == Facts.Tripped.MEMORY
        || stackFull
        || (failed && facts.tripped() == Facts.Tripped.NONE && program.ranOutOfMemory(facts))) {
      return Ruling.of(Verdict.MLE, "over the memory limit of " + limits.memoryMib() + " MiB");
    } else if (facts.tripped() == Facts.Tripped.OUTPUT || facts.signal() == FILE_TOO_LARGE) {
      return Ruling.of(Verdict.OLE, "over the output limit of " + limits.outputMib() + " MiB");
    } else if (facts.tripped() == Facts.Tripped.CPU
        || facts.usage().cpuMillis() > limits.cpuMillis()) {
      return Ruling.of(
          Verdict.TLE, "over the CPU time limit of " + Texts.seconds(limits.cpuMillis()));
    } else if (facts.tripped() == Facts.Tripped.WALL) {
      return Ruling.of(
          Verdict.TLE,
          "over the wall time limit: it slept or waited past the limit of "
              + Texts.seconds(limits.cpuMillis()));
    } else if (failed) {
      String crowded =
          facts.threads() >= Built.Ready.PROCESSES
              ? "it reached the limit of " + Built.Ready.PROCESSES + " processes and threads"
              : "";
      return Ruling.of(
          Verdict.RTE, Texts.join("the program " + facts.ending(), crowded, facts.lastErrors()));
    }
    return Ruling.ACCEPTED;
  }

  /** Whether the program ended by itself, near the limit on either side. */
  static boolean isClose(Facts facts, Limits limits) {
    return facts.tripped() != Facts.Tripped.CPU
        && facts.usage().cpuMillis() > CLOSE * limits.cpuMillis();
  }

  /** Whether the machine, rather than the program, may have caused a failure. */
  static boolean deservesSecondRun(Facts facts, Limits limits) {
    return facts.tripped() == Facts.Tripped.WALL
        || facts.wasKilledFromOutside()
        || (isClose(facts, limits) && facts.usage().cpuMillis() > limits.cpuMillis());
  }
}
