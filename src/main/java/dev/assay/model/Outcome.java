package dev.assay.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The summary of a task's result, or of all the tasks of one test file.
 *
 * @param usage null where no program ran
 * @param close the time was near the limit
 * @param worker the worker that measured it; empty for this machine
 */
public record Outcome(
    Verdict verdict,
    long cases,
    long passed,
    @Nullable Usage usage,
    boolean close,
    @Nullable Points points,
    String message,
    String worker)
    implements Serializable {

  /** The outcome of a build that went well, or was not needed. */
  public static final Outcome BUILT = new Outcome(Verdict.AC, 0, 0, null, false, null, "", "");

  /** Whether the same task may be taken to give this again. */
  public boolean isReusable() {
    return verdict != Verdict.JE && verdict != Verdict.SKIPPED && !close && worker.isEmpty();
  }

  /** This and the outcome of the cases after it. Points become the mean over the cases. */
  public Outcome then(Outcome later) {
    Verdict both = verdict.then(later.verdict);
    Outcome deciding = both == verdict ? this : later;
    Points mean =
        points == null && later.points == null
            ? null
            : new Points((pointSum() + later.pointSum()) / (cases + later.cases), true);
    return new Outcome(
        both,
        cases + later.cases,
        passed + later.passed,
        Usage.peak(usage, later.usage),
        close || later.close,
        mean,
        deciding.message,
        deciding.worker);
  }

  private double pointSum() {
    return points == null ? passed : points.value() * cases;
  }

  public Outcome with(Verdict other, String otherMessage) {
    return new Outcome(other, cases, passed, usage, close, points, otherMessage, worker);
  }

  public Outcome measuredBy(String name) {
    return new Outcome(verdict, cases, passed, usage, close, points, message, name);
  }
}
