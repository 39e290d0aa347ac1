package dev.assay.authoring;

import dev.assay.format.CaseGenerator;
import dev.assay.io.Fingerprint;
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
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Makes a failing input smaller while it stays valid and fails in the same way. */
final class Shrinker {
  /** New cases up to this size are tried too, as shrinking can miss the smallest. */
  private static final int SEARCHED_SIZES = 8;

  private static final int SEARCHED_IN_BATCHES = 4000;
  private static final int SEARCHED_ALONE = 28;
  private static final int BATCH = 500;

  private final ProblemTools tools;
  private final DifferentialTester tester;
  private final BooleanSupplier mayGoOn;
  private final @Nullable CaseGenerator generator;
  private final Set<String> tried = new HashSet<>();
  private DifferentialTester.Failure best;

  Shrinker(
      ProblemTools tools,
      DifferentialTester tester,
      DifferentialTester.Failure failure,
      BooleanSupplier mayGoOn) {
    this.tools = tools;
    this.tester = tester;
    this.mayGoOn = mayGoOn;
    generator = tools.problem().format().generator().orElse(null);
    best = failure;
  }

  /** Without a generator or a validator, an edited case could fail only because it is invalid. */
  boolean editsCases() {
    return generator != null || !tools.validator().programs().isEmpty();
  }

  DifferentialTester.Failure shrink() throws IOException {
    best = fewestCases(best);
    if (!editsCases()) {
      return best;
    } else if (generator != null) {
      searchSmallSizes(generator);
    }
    for (DifferentialTester.Failure before = null; !best.equals(before); ) {
      before = best;
      for (int index = 0; index < best.cases().size(); index++) {
        simplify(index);
      }
      best = fewestCases(best);
    }
    return best;
  }

  private Optional<DifferentialTester.Failure> attempt(List<String> cases) throws IOException {
    try {
      return !mayGoOn.getAsBoolean() || !tried.add(Fingerprint.of(cases))
          ? Optional.empty()
          : tester.test(cases).filter(best::isLike);
    } catch (BadData e) {
      return Optional.empty();
    }
  }

  /** Drops ever shorter runs of cases, so those that fail only together stay together. */
  private DifferentialTester.Failure fewestCases(DifferentialTester.Failure start)
      throws IOException {
    DifferentialTester.Failure failure = start;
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

  private void searchSmallSizes(CaseGenerator generator) throws IOException {
    ToIntFunction<DifferentialTester.Failure> sizeOf =
        failure -> failure.cases().stream().mapToInt(generator::size).sum();
    Random random = new Random(1);
    for (int size = 1;
        size * best.cases().size() < sizeOf.applyAsInt(best) && size <= SEARCHED_SIZES;
        size++) {
      Set<String> samples = new LinkedHashSet<>();
      for (int i = 0; i < (tester.takesBatches() ? SEARCHED_IN_BATCHES : SEARCHED_ALONE); i++) {
        samples.add(generator.make(i % generator.families(), size, random));
      }
      List<String> all = List.copyOf(samples);
      int step = tester.takesBatches() ? BATCH : 1;
      for (int from = 0; from < all.size(); from += step) {
        Optional<DifferentialTester.Failure> found =
            attempt(all.subList(from, Math.min(from + step, all.size())));
        if (found.isPresent()) {
          DifferentialTester.Failure candidate = fewestCases(found.get());
          if (candidate.cases().size() <= best.cases().size()
              && sizeOf.applyAsInt(candidate) < sizeOf.applyAsInt(best)) {
            best = candidate;
          }
          break;
        }
      }
    }
  }

  private List<Supplier<String>> simpler(String oneCase) {
    if (generator == null) {
      return TextReductions.of(oneCase);
    }
    return generator.simpler(oneCase).stream().<Supplier<String>>map(text -> () -> text).toList();
  }

  /** One sweep over a case's simpler versions, going on from each that works. */
  private void simplify(int index) throws IOException {
    List<Supplier<String>> candidates = simpler(best.cases().get(index));
    for (int next = 0; next < candidates.size() && mayGoOn.getAsBoolean(); ) {
      List<String> cases = new ArrayList<>(best.cases());
      cases.set(index, candidates.get(next).get());
      Optional<DifferentialTester.Failure> smaller = attempt(cases);
      if (smaller.isPresent()) {
        best = smaller.get();
        candidates = simpler(best.cases().get(index));
      } else {
        next++;
      }
    }
  }
}
