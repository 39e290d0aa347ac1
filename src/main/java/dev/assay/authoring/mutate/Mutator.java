package dev.assay.authoring.mutate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Makes one kind of slip. */
interface Mutator {
  /** In a few words, for reports. */
  String slip();

  /** The slips that can be made in a source; each changes some places, in the order of the text. */
  List<List<Replacement>> apply(Source source);

  /** A slip that is made at a single token. */
  interface AtToken extends Mutator {
    void addAt(Source source, int at, Consumer<Replacement> slips);

    @Override
    default List<List<Replacement>> apply(Source source) {
      List<List<Replacement>> slips = new ArrayList<>();
      for (int at = 0; at < source.size(); at++) {
        addAt(source, at, slip -> slips.add(List.of(slip)));
      }
      return slips;
    }
  }
}
