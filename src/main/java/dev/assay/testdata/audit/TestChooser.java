package dev.assay.testdata.audit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Chooses the new tests: to close the holes, to reach the bounds, to be slow, and then to differ.
 */
final class TestChooser {
  static final int MOST_TESTS = 50;

  /** Room is kept for tests that differ, as real bugs are seldom the mutants'. */
  private static final int MOST_FOR_BOUNDS = 12;

  private static final int MOST_SLOW = 16;

  /**
   * A problem with so many tests gains little from more that only differ, and each may break a rule
   * that no validator checks.
   */
  private static final int MANY_TESTS = 20;

  private final List<NewInput> candidates;
  private final Map<NewInput, Purpose> chosen = new LinkedHashMap<>();

  /** What a test is called, and why it is wanted. */
  record Purpose(String name, String reason) {}

  /** What some test should do, and the inputs that do it. */
  record Need(Purpose purpose, Predicate<NewInput> isMetBy) {}

  TestChooser(List<NewInput> candidates) {
    this.candidates = candidates;
  }

  Map<NewInput, Purpose> choose(
      List<Need> holes, List<Need> bounds, List<NewInput> hard, int ownTests) {
    boolean hasFew = ownTests < MANY_TESTS;
    cover(holes, MOST_TESTS);
    cover(bounds, MOST_FOR_BOUNDS);
    hard.stream()
        .filter(one -> candidates.contains(one) && (hasFew || !one.test().isSmall()))
        .limit(Math.min(MOST_SLOW, MOST_TESTS - chosen.size()))
        .forEach(this::add);
    if (hasFew) {
      Traits.mostVaried(candidates, List.copyOf(chosen.keySet()), MOST_TESTS - chosen.size())
          .forEach(this::add);
    }
    return chosen;
  }

  private void add(NewInput input) {
    chosen.putIfAbsent(input, new Purpose(input.name(), input.reason()));
  }

  private void cover(List<Need> needs, int most) {
    List<Need> open =
        needs.stream()
            .filter(
                need ->
                    chosen.keySet().stream().noneMatch(need.isMetBy())
                        && candidates.stream().anyMatch(need.isMetBy()))
            .toList();
    new SetCover(open.stream().map(need -> SetCover.where(candidates, need.isMetBy())).toList())
        .chosen().stream()
            .mapToObj(candidates::get)
            .limit(Math.min(most, MOST_TESTS - chosen.size()))
            .forEach(
                input ->
                    chosen.put(
                        input,
                        open.stream()
                            .filter(need -> need.isMetBy().test(input))
                            .findFirst()
                            .orElseThrow()
                            .purpose()));
  }
}
