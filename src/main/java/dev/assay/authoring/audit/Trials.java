package dev.assay.authoring.audit;

import dev.assay.authoring.Failure;
import dev.assay.authoring.OutputJudge;
import dev.assay.authoring.ProblemTools;
import dev.assay.model.ProblemLimits;
import dev.assay.model.Verdict;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;

/** Runs suspects on probes, each pair once. */
final class Trials {
  /** Many mutants never end. One gets this long, or ten times what its original needs. */
  private static final int QUICK_MILLIS = 300;

  private static final int SLOWER = 10;

  /** Stands in for a limit that only a whole run could derive. */
  private static final int ASSUMED_MILLIS = 3000;

  private final ProblemTools tools;
  private final OutputJudge judge;
  private final boolean limitIsKnown;
  private final int limitMillis;

  Trials(ProblemTools tools, OptionalInt givenMillis) throws IOException {
    this.tools = tools;
    judge = new OutputJudge(tools);
    ProblemLimits.Time time = tools.problem().limits().time();
    limitIsKnown = givenMillis.isPresent() || time instanceof ProblemLimits.Given;
    limitMillis =
        givenMillis.orElse(
            time instanceof ProblemLimits.Given given ? given.millis() : ASSUMED_MILLIS);
  }

  boolean limitIsKnown() {
    return limitIsKnown;
  }

  int limitMillis() {
    return limitMillis;
  }

  boolean build(Suspect suspect) throws IOException {
    if (suspect.builds.isEmpty()) {
      suspect.builds = Optional.of(tools.builds(suspect.build()));
    }
    return suspect.isBuilt();
  }

  Suspect.Result run(Suspect suspect, Probe probe) throws IOException {
    Suspect.Result known = suspect.results.get(probe);
    if (known != null) {
      return known;
    }
    Suspect original = suspect.original;
    int millis = original == null ? limitMillis : Math.min(limitMillis, QUICK_MILLIS);
    if (original != null && (!probe.isSmall() || original.results.containsKey(probe))) {
      millis = allowance(original, probe);
    }
    OutputJudge.Outcome outcome = outcome(suspect, probe, millis);
    if (original != null
        && verdict(outcome) == Verdict.TLE
        && allowance(original, probe) > millis) {
      outcome = outcome(suspect, probe, allowance(original, probe));
    }
    Suspect.Result result = new Suspect.Result(verdict(outcome), outcome.cpuMillis());
    suspect.results.put(probe, result);
    return result;
  }

  /** How long a mutant may take. */
  int allowance(Suspect original, Probe probe) throws IOException {
    return (int)
        Math.min(limitMillis, Math.max(QUICK_MILLIS, SLOWER * run(original, probe).cpuMillis()));
  }

  /** Runs a suspect anew, under the problem's own limit. */
  Optional<Failure> rerun(Suspect suspect, Probe probe) throws IOException {
    return outcome(suspect, probe, limitMillis).failure();
  }

  private static Verdict verdict(OutputJudge.Outcome outcome) {
    return outcome.failure().map(failure -> failure.result().verdict()).orElse(Verdict.AC);
  }

  private OutputJudge.Outcome outcome(Suspect suspect, Probe probe, int millis) throws IOException {
    long slowest = 0;
    for (Probe.Part part : probe.parts) {
      OutputJudge.Outcome outcome =
          judge.run(suspect.build(), part.input(), probe.settings, part.answer(), millis);
      if (outcome.failure().isPresent()) {
        return outcome;
      }
      slowest = Math.max(slowest, outcome.cpuMillis());
    }
    return new OutputJudge.Outcome(Optional.empty(), slowest);
  }
}
