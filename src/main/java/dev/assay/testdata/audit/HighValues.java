package dev.assay.testdata.audit;

import dev.assay.grammar.Rule;
import dev.assay.grammar.Value;
import dev.assay.grammar.bounds.BoundFinder;
import dev.assay.grammar.make.Edit;
import dev.assay.grammar.make.GrammarGenerator;
import dev.assay.grammar.tree.InputTree;
import dev.assay.grammar.tree.Leaf;
import dev.assay.io.Data;
import dev.assay.testdata.BadData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * Raises the numbers of an input, one by one, to near their greatest. Where all inputs have one
 * length, it is their values that make a program slow.
 */
final class HighValues {
  /** How far below its greatest a number may end, as a share of it. */
  private static final double SLACK = 0.1;

  private static final int MOST_VALUES = 20;

  private final InputFormat format;
  private final GrammarGenerator grammar;
  private final Random random;
  private InputTree tree;
  private Data text;

  private HighValues(InputFormat format, InputTree tree, Data text, Random random) {
    this.format = format;
    this.tree = tree;
    this.text = text;
    this.random = random;
    grammar = format.generator().orElseThrow();
  }

  /** Whether a grammar's inputs are a few values, with nothing that makes them longer. */
  static boolean suit(GrammarGenerator grammar) {
    List<Rule.Reading> rules = grammar.outline().readings();
    return rules.stream().noneMatch(grammar::lengthens)
        && rules.stream().anyMatch(Rule.Int.class::isInstance);
  }

  /** The result is valid if the test is. */
  static Data from(Data test, InputFormat format, Random random) throws IOException {
    InputTree tree =
        InputTree.read(format.generator().orElseThrow().outline(), test)
            .orElseThrow(() -> new BadData("the grammar does not read the test"));
    HighValues values = new HighValues(format, tree, test, random);
    List<Integer> held = new ArrayList<>();
    int all = Math.min(MOST_VALUES, tree.leaves().size());
    // A later value, such as a step or a tolerance, may make a program slow by being small.
    int raised = all == 1 || random.nextBoolean() ? all : all - 1 - random.nextInt(all / 2);
    for (int place = 0; place < raised; place++) {
      if (!values.raise(place)) {
        held.add(0, place);
      }
    }
    // A later number may have held an earlier one down.
    for (int place : held) {
      values.raise(place);
    }
    for (int place = raised; place < all; place++) {
      values.move(place, Long.MIN_VALUE);
    }
    return values.text;
  }

  /** Returns false if the validators refused the higher number. */
  private boolean raise(int place) throws IOException {
    if (place >= tree.leaves().size()
        || !(tree.leaves().get(place).rule() instanceof Rule.Int rule)) {
      return true;
    }
    Optional<InputTree> highest = read(with(place, Long.MAX_VALUE));
    if (highest.isEmpty() || highest.get().leaves().size() != tree.leaves().size()) {
      return false;
    }
    long greatest = highest.get().leaves().get(place).value().integer().longValue();
    long wanted = greatest - (long) (Math.abs(greatest) * SLACK * random.nextDouble());
    for (int step = 0; step < (format.hasGaps(rule) ? BoundFinder.WIDEST_GAP : 1); step++) {
      if (move(place, wanted - step)) {
        return true;
      }
    }
    return false;
  }

  /** Changes a value, within its bounds, if the input stays valid. */
  private boolean move(int place, long number) throws IOException {
    Optional<Data> moved = place < tree.leaves().size() ? with(place, number) : Optional.empty();
    boolean isValid = moved.isPresent() && format.isValid(moved.get());
    if (isValid) {
      text = moved.orElseThrow();
      tree = read(moved).orElseThrow();
    }
    return isValid;
  }

  private Optional<Data> with(int place, long number) {
    Leaf moved = tree.leaves().get(place);
    return Edit.ofValues(leaf -> leaf.equals(moved) ? Value.of(number) : leaf.value())
        .applyTo(tree)
        .map(Data::ofLatin1);
  }

  private Optional<InputTree> read(Optional<Data> input) throws IOException {
    return input.isEmpty() ? Optional.empty() : InputTree.read(grammar.outline(), input.get());
  }
}
