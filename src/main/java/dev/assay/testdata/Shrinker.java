package dev.assay.testdata;

import dev.assay.model.Fingerprint;
import dev.assay.model.Texts;
import dev.assay.problems.CaseMaker;
import dev.assay.problems.Framing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Makes a failing input smaller while it stays valid and fails in the same way. */
final class Shrinker {
  /**
   * Sizes up to this are searched afresh, since cutting a case down can end short of the smallest.
   */
  private static final int SEARCHED_SIZES = 8;

  private static final int SEARCHED_IN_BATCHES = 4000;
  private static final int SEARCHED_ALONE = 28;
  private static final int BATCH = 500;

  private final Workshop workshop;
  private final Duel duel;
  private final BooleanSupplier mayGoOn;
  private final String manner;
  private final Set<String> tried = new HashSet<>();
  private Duel.Failure best;

  Shrinker(Workshop workshop, Duel duel, Duel.Failure failure, BooleanSupplier mayGoOn) {
    this.workshop = workshop;
    this.duel = duel;
    this.mayGoOn = mayGoOn;
    manner = failure.manner();
    best = failure;
  }

  Duel.Failure shrink() throws IOException {
    best = fewestCases(best);
    if (workshop.isBuiltIn()) {
      searchSmallSizes(Framing.builtIn(workshop.problem().format()).maker());
    } else if (workshop.validators().isEmpty()) {
      // Without a validator, an edited case could fail only because it is invalid.
      return best;
    }
    for (Duel.Failure before = null; !best.equals(before); ) {
      before = best;
      for (int index = 0; index < best.cases().size(); index++) {
        simplify(index);
      }
      best = fewestCases(best);
    }
    return best;
  }

  private Optional<Duel.Failure> attempt(List<String> cases) throws IOException {
    try {
      return !mayGoOn.getAsBoolean() || !tried.add(Fingerprint.of(cases))
          ? Optional.empty()
          : duel.test(cases).filter(failure -> failure.manner().equals(manner));
    } catch (Workshop.BadData e) {
      return Optional.empty();
    }
  }

  /**
   * Drops runs of cases, from halves down to single ones, so cases that fail only together stay
   * together.
   */
  private Duel.Failure fewestCases(Duel.Failure start) throws IOException {
    Duel.Failure failure = start;
    for (int span = (failure.cases().size() + 1) / 2;
        failure.cases().size() > 1;
        span = (span + 1) / 2) {
      for (int end = failure.cases().size(); end > 0 && mayGoOn.getAsBoolean(); end -= span) {
        List<String> fewer = new ArrayList<>(failure.cases());
        fewer.subList(Math.max(0, end - span), end).clear();
        failure = fewer.isEmpty() ? failure : attempt(fewer).orElse(failure);
      }
      if (span == 1) {
        break;
      }
    }
    return failure;
  }

  private static int size(Duel.Failure failure) {
    return failure.cases().stream().mapToInt(text -> Integer.parseInt(Texts.firstLine(text))).sum();
  }

  private void searchSmallSizes(CaseMaker maker) throws IOException {
    Random random = new Random(1);
    for (int size = 1; size * best.cases().size() < size(best) && size <= SEARCHED_SIZES; size++) {
      Set<String> samples = new LinkedHashSet<>();
      for (int i = 0; i < (duel.takesBatches() ? SEARCHED_IN_BATCHES : SEARCHED_ALONE); i++) {
        samples.add(maker.make(i % maker.families(), size, random));
      }
      List<String> all = List.copyOf(samples);
      int step = duel.takesBatches() ? BATCH : 1;
      for (int from = 0; from < all.size(); from += step) {
        Optional<Duel.Failure> found =
            attempt(all.subList(from, Math.min(from + step, all.size())));
        if (found.isPresent()) {
          Duel.Failure candidate = fewestCases(found.get());
          best =
              candidate.cases().size() <= best.cases().size() && size(candidate) < size(best)
                  ? candidate
                  : best;
          break;
        }
      }
    }
  }

  private List<Supplier<String>> simpler(String oneCase) {
    return workshop.isBuiltIn()
        ? Framing.builtIn(workshop.problem().format()).maker().simpler(oneCase).stream()
            .<Supplier<String>>map(text -> () -> text)
            .toList()
        : TextReductions.of(oneCase);
  }

  /** One sweep over a case's simpler versions, going on from each that works. */
  private void simplify(int index) throws IOException {
    List<Supplier<String>> candidates = simpler(best.cases().get(index));
    for (int next = 0; next < candidates.size() && mayGoOn.getAsBoolean(); ) {
      List<String> cases = new ArrayList<>(best.cases());
      cases.set(index, candidates.get(next).get());
      Optional<Duel.Failure> smaller = attempt(cases);
      if (smaller.isPresent()) {
        best = smaller.get();
        candidates = simpler(best.cases().get(index));
      } else {
        next++;
      }
    }
  }
}
