package dev.assay.judge;

import dev.assay.compare.Ruling;
import dev.assay.model.CaseLog;
import dev.assay.model.Detail;
import dev.assay.model.Outcome;
import dev.assay.model.Result;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import org.jspecify.annotations.Nullable;

/** Collects the verdicts of a task's cases into its result. */
final class Tally {
  /** How many failures of a task keep their input. */
  private static final int ILLUSTRATED = 10;

  private final CaseLog.Builder log;
  private final boolean framed;
  private long number;
  private long cases;
  private long passed;
  private Verdict verdict = Verdict.AC;
  private String message = "";

  Tally(long firstCase, boolean framed) {
    log = new CaseLog.Builder(firstCase);
    number = firstCase;
    this.framed = framed;
  }

  boolean wantsInput() {
    return cases - passed < ILLUSTRATED;
  }

  void pass(long line, long fingerprint) {
    log.add(line, fingerprint, Verdict.AC, null);
    number++;
    cases++;
    passed++;
  }

  void fail(long line, long fingerprint, Verdict failure, Detail detail) {
    log.add(line, fingerprint, failure, detail);
    if (verdict.then(failure) != verdict) {
      verdict = failure;
      message = (framed ? "case " + number + ": " : "") + detail.message();
    }
    number++;
    cases++;
  }

  /** The result where no program ran. */
  Result result() {
    return result(Ruling.ACCEPTED, null, false);
  }

  /** The result, in which a ruling on the run as a whole comes before those on its cases. */
  Result result(Ruling whole, @Nullable Usage usage, boolean close) {
    boolean decides =
        whole.verdict().then(verdict) == whole.verdict()
            && (whole.verdict() != Verdict.WA || !framed);
    return new Result(
        new Outcome(
            decides ? whole.verdict() : verdict,
            cases,
            passed,
            usage,
            close,
            whole.points(),
            decides ? whole.detail().message() : message,
            ""),
        log.build());
  }
}
