package dev.assay.authoring.mutate;

import java.util.function.Consumer;

/** A remainder that is not taken. */
final class ModulusMutator implements Mutator.AtToken {
  @Override
  public String slip() {
    return "dropped modulus";
  }

  @Override
  public void addAt(Source source, int at, Consumer<Replacement> slips) {
    if (source.is(at, "%") && !source.word(at - 1).matches("(?s)[\"'].*")) {
      slips.accept(source.replace(at, source.endOfOperand(at + 1), ""));
    } else if (source.is(at, "%=")) {
      slips.accept(source.replace(at, source.endOfStatement(at), "+= 0"));
    }
  }
}
