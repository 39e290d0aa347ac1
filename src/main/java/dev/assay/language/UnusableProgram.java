package dev.assay.language;

import static java.util.Objects.requireNonNull;

/** Some files are not a program that Assay can build. The message says why. */
public final class UnusableProgram extends Exception {
  private final boolean graderFault;

  UnusableProgram(String reason) {
    this(reason, false);
  }

  UnusableProgram(String reason, boolean graderFault) {
    super(reason);
    this.graderFault = graderFault;
  }

  /** Whether the files may be fine, and this machine keeps Assay from them. */
  public boolean isGraderFault() {
    return graderFault;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
