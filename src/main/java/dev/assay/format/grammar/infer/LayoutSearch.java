package dev.assay.format.grammar.infer;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the layouts that fit some samples, the simplest first. */
final class LayoutSearch {
  private static final int DEEPEST = 3;
  private static final int MOST_LINES = 24;

  /** How many drafts of one length and depth are taken further. */
  private static final int BREADTH = 150;

  /** Layouts that differ by no more than this are about as simple. */
  private static final int TIE = 2;

  private static final int MOST_TIES = 6;
  private static final int LONGEST_SENTINEL = 24;

  private final PriorityQueue<Queued> queue =
      new PriorityQueue<>(comparingInt(Queued::cost).thenComparingInt(Queued::number));
  private final int[][] taken = new int[MOST_LINES + 1][DEEPEST + 1];
  private final List<Part.Extent> uncounted = new ArrayList<>();
  private long steps;
  private int drafts;

  private record Queued(Draft draft, int cost, int number) {}

  /** The search gives up after about so many steps, which unlike time are the same in every run. */
  LayoutSearch(List<Sample> samples, long steps) {
    this.steps = steps;
    for (int fromEnd = 1; fromEnd <= 2; fromEnd++) {
      commonLine(samples, fromEnd).map(Part.Sentinel::new).ifPresent(uncounted::add);
    }
    uncounted.addAll(List.of(Part.Until.values()));
    offer(Draft.start(samples));
  }

  private static Optional<String> commonLine(List<Sample> samples, int fromEnd) {
    Set<String> lines = new HashSet<>();
    for (Sample sample : samples) {
      int line = sample.end - fromEnd;
      lines.add(line < 0 || sample.length(line) > LONGEST_SENTINEL ? "" : sample.text(line));
    }
    // In a few tests any last line is common, so it must also look like a closing one.
    String usual =
        samples.size() < 4
            ? "(0|-1|0\\.0+)( (0|-1|0\\.0+))*|[A-Z]{3,}|end|[#*.$]"
            : "[!-~]+( [!-~]+)*";
    return lines.stream().filter(line -> lines.size() == 1 && line.matches(usual)).findFirst();
  }

  long stepsLeft() {
    return steps;
  }

  /** The simplest layouts that were not given yet; none if the search is over. */
  List<Layout> next() {
    List<Layout> found = new ArrayList<>();
    int limit = Integer.MAX_VALUE;
    while (!queue.isEmpty() && queue.element().cost() <= limit && found.size() < MOST_TIES) {
      Draft draft = queue.remove().draft();
      if (draft.isComplete()) {
        found.add(new Layout(draft.parts(), draft.shapes()));
        limit = Math.min(limit, draft.cost() + TIE);
      } else if (steps > 0 && taken[draft.shapes().size()][draft.depth()]++ < BREADTH) {
        expand(draft);
      }
    }
    return found;
  }

  private void expand(Draft draft) {
    Draft.Open open = draft.open();
    Part.Loop closed = open == null ? null : new Part.Loop(open.extent(), draft.parts());
    if (open != null && closed != null && !closed.body().isEmpty() && !closed.isOfOneLine()) {
      offer(append(open.before(), closed));
    }
    if (draft.shapes().size() == MOST_LINES) {
      return;
    }
    offer(append(draft, draft.nextLine()));
    for (Part.Extent extent : extents(draft)) {
      offer(append(draft, new Part.Loop(extent, List.of(draft.nextLine()))));
      if (draft.depth() < DEEPEST && mayHoldBlocks(extent, draft)) {
        offer(draft.opening(extent));
      }
    }
  }

  private static boolean mayHoldBlocks(Part.Extent extent, Draft draft) {
    if (draft.open() != null && draft.parts().isEmpty()) {
      return false;
    }
    return !(extent instanceof Part.Counted counted)
        || counted.count().cost() <= 4
        || counted.count().fields().isEmpty();
  }

  private List<Part.Extent> extents(Draft draft) {
    List<Part.Extent> all = new ArrayList<>();
    for (Count count : Count.candidates(draft.scope().fields())) {
      // Two loops in a row say more than one over their sum.
      if (count.form() != Count.Form.SUM) {
        all.add(new Part.Counted(count));
      }
    }
    for (Field field : draft.scope().fields()) {
      all.add(new Part.Counted(Count.of(Count.Form.ANY, field)));
    }
    for (int count : constantCounts(draft.places())) {
      all.add(new Part.Counted(Count.constant(count)));
    }
    all.addAll(uncounted);
    if (draft.open() != null) {
      all.remove(Part.Until.END);
    }
    return all;
  }

  /** How many like lines follow in all samples, and how many lines are left in all. */
  private static SortedSet<Integer> constantCounts(List<Place> places) {
    int alike = Integer.MAX_VALUE;
    Set<Integer> left = new HashSet<>();
    for (Place place : places) {
      int line = Math.min(place.line(), place.sample().lines);
      alike = Math.min(alike, Math.min(place.sample().runEnd(line), place.sample().end) - line);
      left.add(place.sample().end - line);
    }
    SortedSet<Integer> counts = new TreeSet<>(Set.of(alike));
    // One test's length says little, unless its lines are all there is.
    if (left.size() == 1 && places.size() > 1) {
      counts.addAll(left);
    }
    return counts.tailSet(2);
  }

  private @Nullable Draft append(Draft draft, Part part) {
    Trial trial = new Trial();
    List<Place> ends = trial.run(part, draft.places());
    steps -= trial.steps();
    if (ends == null) {
      return null;
    }
    Pricing pricing = new Pricing(trial, draft.scope(), draft.shapes(), draft.open() != null);
    boolean sensible = pricing.add(part);
    steps -= 20 + pricing.steps;
    return sensible ? draft.with(part, ends, pricing) : null;
  }

  private void offer(@Nullable Draft draft) {
    if (draft != null
        && (draft.isComplete() || taken[draft.shapes().size()][draft.depth()] < BREADTH)) {
      queue.add(new Queued(draft, draft.cost(), drafts++));
    }
  }
}
