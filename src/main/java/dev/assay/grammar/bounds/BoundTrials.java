package dev.assay.grammar.bounds;

import static java.util.Comparator.comparing;

import dev.assay.grammar.Expression;
import dev.assay.grammar.Rule;
import dev.assay.grammar.Value;
import dev.assay.grammar.make.Edit;
import dev.assay.grammar.make.GrammarGenerator;
import dev.assay.grammar.make.Style;
import dev.assay.grammar.tree.InputTree;
import dev.assay.grammar.tree.Leaf;
import dev.assay.grammar.tree.Outline;
import dev.assay.grammar.tree.Repetition;
import dev.assay.grammar.tree.Round;
import dev.assay.io.Data;
import dev.assay.io.Turns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOPredicate;
import org.apache.commons.lang3.StringUtils;

/**
 * Moves one value of some small tests to a limit, and asks whether they are still valid.
 *
 * @param lastAllowed gets the latest valid input for each bound
 */
record BoundTrials(
    List<Data> examples, IOPredicate<String> isValid, Map<Bound, String> lastAllowed) {
  private static final int MOST_SITES = 2;

  /** A limit that follows another value is tried where that value differs, too. */
  private static final int MOST_SITES_FOR_A_RELATIVE = 4;

  /** An input that is longer than this is slow to check, so only one test is made so long. */
  private static final int LONG = 1000;

  /** Whether inputs grow with the value. */
  static boolean isCostly(Outline outline, Bound bound) {
    return outline.isCount(bound.rule(outline)) || bound.rule(outline) instanceof Rule.Word;
  }

  boolean haveValueOf(Outline outline, Bound bound) throws IOException {
    return !sites(outline, bound).isEmpty();
  }

  /** A value in an example. */
  private record Site(InputTree tree, Leaf leaf) {}

  /**
   * In each example, first the value that is already farthest out, as it is freest to go on, and
   * then the one at the other end.
   */
  private List<Site> sites(Outline grammar, Bound bound) throws IOException {
    List<List<Site>> byExample = new ArrayList<>();
    Comparator<Leaf> order =
        comparing(
            leaf ->
                leaf.value() instanceof Value.Text
                    ? Value.of(leaf.value().text().length())
                    : leaf.value(),
            Value::compare);
    for (Data example : examples) {
      for (InputTree tree : InputTree.read(grammar, example).stream().toList()) {
        List<Site> all =
            tree.leaves().stream()
                .filter(leaf -> leaf.rule().origin().equals(bound.rule(grammar).origin()))
                .sorted(bound.greatest() ? order.reversed() : order)
                .map(leaf -> new Site(tree, leaf))
                .toList();
        byExample.add(all.size() <= 2 ? all : List.of(all.get(0), all.get(all.size() - 1)));
      }
    }
    return Turns.take(byExample);
  }

  /** Whether any of several ways to reach a limit gives a valid input. */
  boolean allow(Outline outline, Bound bound, Expression limit) throws IOException {
    Trial trial = new Trial(outline, bound, limit);
    List<Site> sites = trial.sites();
    for (Site site : sites) {
      if (allows(trial, trial.moved(site))) {
        return true;
      }
    }
    return (!sites.isEmpty() && allows(trial, trial.movedWithOthers(sites.get(0))))
        || allows(trial, trial.fresh());
  }

  /** Whether a test stays valid with one value at a limit, and no other change. */
  boolean allowAlone(Outline outline, Bound bound, Expression limit) throws IOException {
    Trial trial = new Trial(outline, bound, limit);
    // A test need not fit a limit that lies within its values, so it is read by the old one.
    return allows(trial, trial.moved(sites(outline, bound).get(0)));
  }

  /** One value may fit by chance. */
  boolean allowTwice(Outline outline, Bound bound, Expression limit) throws IOException {
    Trial trial = new Trial(outline, bound, limit);
    List<Site> sites = trial.sites().stream().limit(MOST_SITES).toList();
    for (Site site : sites) {
      if (!allows(trial, trial.moved(site))) {
        return false;
      }
    }
    return !sites.isEmpty();
  }

  /** The ways to write an input that reaches one limit. */
  private final class Trial {
    final Outline grammar;
    final Bound bound;
    private final GrammarGenerator generator;
    private final Random random;

    /** The count or length that is tried; 0 for any other value. */
    private final int size;

    Trial(Outline outline, Bound bound, Expression limit) throws IOException {
      this.bound = bound;
      grammar = Rewriting.with(outline, bound, limit);
      generator = new GrammarGenerator(grammar, List.of());
      random = new Random(bound.reading());
      size = isCostly(outline, bound) ? (int) Math.max(0, limit.wholeConstant().orElse(0)) : 0;
    }

    List<Site> sites() throws IOException {
      boolean isConstant = bound.limit(grammar).orElseThrow() instanceof Expression.Constant;
      int most = size > LONG ? 1 : isConstant ? MOST_SITES : MOST_SITES_FOR_A_RELATIVE;
      return BoundTrials.this.sites(grammar, bound).stream().limit(most).toList();
    }

    /** What a count adds is random. A name changes wherever it is mentioned. */
    Optional<String> moved(Site site) {
      Value far = farOut(site.leaf(), bound, size);
      Predicate<Leaf> moves =
          leaf ->
              leaf.equals(site.leaf())
                  || (far instanceof Value.Text && leaf.value().equals(site.leaf().value()));
      return generator.edited(
          site.tree(), Edit.ofValues(leaf -> moves.test(leaf) ? far : leaf.value()), size, random);
    }

    /**
     * What a count adds is copied from the test, which keeps rules that random values break. With a
     * number the others go just as far, as b must for a <= b.
     */
    Optional<String> movedWithOthers(Site site) {
      Leaf moved = site.leaf();
      if (moved.rule() instanceof Rule.Word) {
        return Optional.empty();
      }
      boolean isCount = grammar.isCount(moved.rule());
      Edit edit =
          new Edit() {
            @Override
            public Value value(Leaf leaf) {
              boolean follows =
                  !isCount
                      && leaf.value().isInteger()
                      && !grammar.isSize(leaf.rule())
                      && !leaf.rule().origin().equals(moved.rule().origin());
              return leaf.equals(moved) || follows ? farOut(leaf, bound, 0) : leaf.value();
            }

            @Override
            public List<Round> rounds(Repetition repetition) {
              List<Round> given = repetition.rounds();
              boolean grows =
                  size > given.size()
                      && !given.isEmpty()
                      && repetition.counts().stream()
                          .anyMatch(count -> count.dimension().sizeLeaf().equals(moved));
              return grows
                  ? IntStream.range(0, size).mapToObj(i -> given.get(i % given.size())).toList()
                  : given;
            }
          };
      return generator.edited(site.tree(), edit, size, random);
    }

    Optional<String> fresh() {
      Style.Pin pin = new Style.Pin(bound.rule(grammar), bound.greatest());
      return generator.make(
          new Style(Math.max(4, size), List.of(Style.Spread.UNIFORM), pin), random);
    }
  }

  private boolean allows(Trial trial, Optional<String> input) throws IOException {
    boolean allowed =
        input.isPresent()
            && Reach.of(trial.grammar, Data.ofLatin1(input.get()))
                .orElse(Reach.NONE)
                .reached()
                .contains(trial.bound)
            && isValid.test(input.get());
    if (allowed) {
      lastAllowed.put(trial.bound, input.orElseThrow());
    }
    return allowed;
  }

  /** A value that the writer will hold to the bound. */
  private static Value farOut(Leaf leaf, Bound bound, int length) {
    if (leaf.value() instanceof Value.Text text && !text.text().isEmpty()) {
      return new Value.Text(
          StringUtils.rightPad(text.text(), length, text.text().charAt(text.text().length() - 1))
              .substring(0, length));
    }
    return Value.of(bound.greatest() ? Long.MAX_VALUE : Long.MIN_VALUE);
  }
}
