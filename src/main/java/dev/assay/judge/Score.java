package dev.assay.judge;

import dev.assay.model.Verdict;

/** A verdict with its score, for a test, a group or a submission. */
record Score(Verdict verdict, double value) {

  /** The package's scoring cannot be carried out. */
  static final class Fault extends Exception {
    Fault(String message) {
      super(message);
    }
  }
}
