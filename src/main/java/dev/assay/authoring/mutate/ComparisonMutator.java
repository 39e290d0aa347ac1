package dev.assay.authoring.mutate;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** {@code <} for {@code <=}, and the like. */
final class ComparisonMutator implements Mutator {
  private static final Map<String, String> OTHER =
      Map.of("<", "<=", "<=", "<", ">", ">=", ">=", ">");

  @Override
  public String slip() {
    return "comparison off by one";
  }

  @Override
  public List<List<Replacement>> apply(Source source) {
    BitSet types = source.typeBrackets();
    List<List<Replacement>> slips = new ArrayList<>();
    for (int at = 0; at < source.size(); at++) {
      String other = OTHER.get(source.word(at));
      if (other != null && !types.get(at) && !source.is(at - 1, "operator", "template")) {
        slips.add(List.of(source.replace(at, other)));
      }
    }
    return slips;
  }
}
