package dev.assay.language;

import static java.util.Objects.requireNonNull;

/** Some files are not a program that Assay can build. The message says why. */
public final class UnusableProgram extends Exception {
  UnusableProgram(String reason) {
    super(reason);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
