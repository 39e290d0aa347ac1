package dev.assay.authoring;

import dev.assay.format.grammar.Grammar;
import dev.assay.format.grammar.make.GrammarGenerator;
import dev.assay.format.grammar.tree.Outline;
import java.io.IOException;
import java.util.IdentityHashMap;

/** The generator of each grammar of a problem, made once. */
final class GrammarGenerators {
  private final ProblemGrammars grammars;
  private final IdentityHashMap<Grammar, GrammarGenerator> made = new IdentityHashMap<>();

  GrammarGenerators(ProblemGrammars grammars) {
    this.grammars = grammars;
  }

  synchronized GrammarGenerator of(Grammar grammar) throws IOException {
    GrammarGenerator generator = made.get(grammar);
    if (generator == null) {
      generator = new GrammarGenerator(new Outline(grammar), grammars.inputs());
      made.put(grammar, generator);
    }
    return generator;
  }
}
