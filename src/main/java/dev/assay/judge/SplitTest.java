package dev.assay.judge;

import dev.assay.model.Fingerprint;
import dev.assay.model.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A test file, divided in each way that some submission needs.
 *
 * @param whole the file as one slice; null if unusable or not needed
 * @param bulk slices of about a megabyte, for a built-in solver
 * @param alone small slices, for running cases one by one
 * @param fault what is wrong with the file as a whole, or empty
 * @param faultLine where, if the file is unusable
 * @param cleaned the file was not saved in plain form
 */
public record SplitTest(
    @Nullable Slice whole,
    List<Slice> bulk,
    List<Slice> alone,
    String fault,
    long faultLine,
    boolean cleaned) {
  /** Which divisions to make. */
  public record Needs(boolean whole, boolean bulk, boolean alone) {}

  static SplitTest unusable(String fault, long line) {
    return new SplitTest(null, List.of(), List.of(), fault, line, false);
  }

  public boolean isUsable() {
    return whole != null || !bulk.isEmpty() || !alone.isEmpty();
  }

  String fingerprint() {
    return Fingerprint.of(whole, bulk, alone, fault);
  }
}
