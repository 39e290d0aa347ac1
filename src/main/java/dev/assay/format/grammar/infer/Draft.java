package dev.assay.format.grammar.infer;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The start of a layout, and how far it gets in each sample.
 *
 * @param parts those of the open loop, or of the whole file if none is open
 */
record Draft(
    List<Part> parts,
    @Nullable Open open,
    List<Place> places,
    Scope scope,
    List<Shape> shapes,
    int cost) {

  /** A loop whose body is still being found, from its first round. */
  record Open(Draft before, Part.Extent extent) {}

  static Draft start(List<Sample> samples) {
    List<Place> places = samples.stream().map(sample -> new Place(sample, 0, null, 0)).toList();
    return new Draft(List.of(), null, places, Scope.EMPTY, List.of(), 0);
  }

  int depth() {
    return open == null ? 0 : 1 + open.before().depth();
  }

  boolean isComplete() {
    return open == null && places.stream().allMatch(Place::isDone);
  }

  Part.Line nextLine() {
    return new Part.Line(shapes.size());
  }

  Draft with(Part part, List<Place> ends, Pricing pricing) {
    List<Part> longer = new ArrayList<>(parts);
    longer.add(part);
    return new Draft(longer, open, ends, pricing.scope, pricing.shapes, cost + pricing.cost);
  }

  /** This with a loop opened, or null if that cannot run twice in any sample. */
  @Nullable Draft opening(Part.Extent extent) {
    List<Place> entered = new ArrayList<>();
    boolean repeats = open != null;
    for (Place place : places) {
      long times = place.stops(extent, place.line()) ? 0 : 2;
      if (extent instanceof Part.Counted counted) {
        times = counted.count().value(place, place.index());
        if (times < 0 || times > place.linesLeft()) {
          return null;
        }
      }
      if (times > 0) {
        entered.add(place.movedTo(place.line(), 0));
      }
      repeats |= times > 1;
    }
    if (!repeats || entered.isEmpty()) {
      return null;
    }
    int total = cost + Pricing.ofLoop(extent, false, scope);
    Scope inner = Pricing.within(extent, scope);
    return new Draft(List.of(), new Open(this, extent), entered, inner, shapes, total);
  }
}
