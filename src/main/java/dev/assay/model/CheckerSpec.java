package dev.assay.model;

import java.util.List;

/**
 * The programs that judge a problem's outputs; all must accept.
 *
 * @param passes how often a checker may have the program run on one test
 * @param fullPoints the points that a testlib checker gives a fully right answer
 */
public record CheckerSpec(
    CheckerProtocol protocol, List<ProgramSource> programs, int passes, double fullPoints) {

  /** Whether the checker steers the program, so that no single output can be judged. */
  public boolean drivesProgram() {
    return protocol == CheckerProtocol.INTERACTIVE || passes > 1;
  }
}
