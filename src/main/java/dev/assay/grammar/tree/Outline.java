package dev.assay.grammar.tree;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.assay.grammar.Expression;
import dev.assay.grammar.Grammar;
import dev.assay.grammar.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The shape that a grammar gives all its inputs: where each value sits, and which are sizes. */
public final class Outline {
  private final Grammar declared;
  private final Grammar grammar;
  private final Demands demands;
  private final int[] places;
  private final int[] widths;
  private final int rootWidth;
  private final List<Rule.Reading> readings = new ArrayList<>();
  private final Map<Integer, Expression> definitions = new HashMap<>();
  private final Map<Integer, List<Term>> terms = new HashMap<>();
  private final Expression.@Nullable Variable[] bounds;

  /**
   * Slots of variables: those in a count or a length, and those that bound an inner loop's values.
   */
  private final BitSet counting = new BitSet();

  private final BitSet bounding = new BitSet();
  private int depth;

  /** A variable in a loop's count, and how the count grows with it. */
  record Term(int slot, int slope) {}

  public Outline(Grammar declared) {
    this.declared = declared;
    grammar = SentinelLoops.rotate(declared);
    demands = new Demands(grammar);
    places = new int[grammar.ruleCount()];
    widths = new int[places.length];
    bounds = new Expression.Variable[places.length];
    Arrays.fill(places, -1);
    findDefinitions();
    rootWidth = layOut(grammar.rules(), 0);
    findBounds(grammar.rules());
  }

  /** Finds the variables that only name an expression of values, as in {@code SET(m = n - 1)}. */
  private void findDefinitions() {
    Map<Integer, Long> assignments =
        Rules.deep(grammar.rules())
            .flatMap(Rules::targets)
            .collect(groupingBy(Expression.Variable::slot, counting()));
    for (Rule rule : Rules.deep(grammar.rules()).toList()) {
      if (rule instanceof Rule.Assignments set) {
        for (int i = 0; i < set.targets().size(); i++) {
          Expression.Variable target = set.targets().get(i);
          Expression value = set.values().get(i);
          // Definitions that build on others are left, so that none grows without bound.
          boolean simple =
              value.variables().noneMatch(used -> definitions.containsKey(used.slot()));
          if (simple
              && target.indices().isEmpty()
              && assignments.getOrDefault(target.slot(), 0L) == 1) {
            definitions.put(target.slot(), value);
          }
        }
      }
    }
  }

  private Expression expand(Expression expression) {
    if (expression instanceof Expression.Operation operation) {
      return new Expression.Operation(
          operation.operator(), expand(operation.left()), expand(operation.right()));
    }
    return expression instanceof Expression.Variable variable
        ? definitions.getOrDefault(variable.slot(), variable)
        : expression;
  }

  /** Gives places to the rules of one round, and says how many there are. */
  private int layOut(List<Rule> rules, int level) {
    int width = 0;
    for (Rule rule : Rules.flat(rules).toList()) {
      int number = rule.origin().number();
      if (rule instanceof Rule.Reading reading) {
        places[number] = width++;
        readings.add(reading);
        Expression length = demands.of(reading).length();
        if (length != null) {
          termsOf(length).forEach(term -> counting.set(term.slot()));
        }
        depth = Math.max(depth, length != null ? level + 1 : level);
      } else if (rule instanceof Rule.Branch && Rules.looksAhead(rule)) {
        places[number] = width++;
      } else if (rule instanceof Rule.Loop loop && readsInput(loop)) {
        places[number] = width++;
        Expression count = loop.count();
        terms.put(number, count == null ? List.of() : termsOf(count));
        terms(loop).forEach(term -> counting.set(term.slot()));
        int nesting = count instanceof Expression.Constant ? 0 : 1;
        long products = terms(loop).stream().filter(term -> term.slope() == 0).count();
        widths[number] = layOut(Rules.inside(loop), level + Math.max(nesting, (int) products));
      }
    }
    return width;
  }

  private static boolean readsInput(Rule.Loop loop) {
    return Rules.deep(Rules.inside(loop))
        .anyMatch(rule -> rule instanceof Rule.Reading || rule instanceof Rule.Literal);
  }

  private List<Term> termsOf(Expression count) {
    Expression whole = expand(count);
    return whole
        .variables()
        .map(Expression.Variable::slot)
        .distinct()
        .map(slot -> new Term(slot, (int) Math.max(0, Math.min(1000, whole.slope(slot)))))
        .toList();
  }

  private void findBounds(List<Rule> rules) {
    Set<Integer> own =
        Rules.flat(rules).flatMap(Rules::targets).map(Expression.Variable::slot).collect(toSet());
    for (Rule rule : Rules.flat(rules).toList()) {
      if (rule instanceof Rule.Loop loop) {
        findBounds(Rules.inside(loop));
      } else if (rule instanceof Rule.Reading reading) {
        Expression.Variable bound = findBound(reading);
        bounds[rule.origin().number()] = bound;
        if (bound != null && !own.contains(bound.slot())) {
          bounding.set(bound.slot());
        }
      }
    }
  }

  private Expression.@Nullable Variable findBound(Rule.Reading rule) {
    Expression.Variable target = rule.target();
    Expression limit = rule instanceof Rule.Int number ? number.high() : demands.of(rule).length();
    if (limit == null
        || (rule instanceof Rule.Int && target != null && counting.get(target.slot()))) {
      return null;
    }
    Expression whole = expand(limit);
    return whole
        .variables()
        .filter(variable -> whole.slope(variable.slot()) == 1)
        .findFirst()
        .orElse(null);
  }

  /** The grammar as it was written, which decides what is valid. */
  public Grammar declared() {
    return declared;
  }

  /** The grammar in the form that trees follow. */
  public Grammar grammar() {
    return grammar;
  }

  public Demands demands() {
    return demands;
  }

  /** The rules that read values, in the order of the text. */
  public List<Rule.Reading> readings() {
    return readings;
  }

  /** How many sizes multiply at most: 1 for a list, 2 for a grid. */
  public int depth() {
    return Math.max(1, depth);
  }

  /** False for a loop that only computes, and an {@code IF} that earlier values decide. */
  public boolean hasPlace(Rule rule) {
    return place(rule) >= 0;
  }

  /** Where a rule's element is in its round. */
  public int place(Rule rule) {
    return places[rule.origin().number()];
  }

  /** Whether a rule reads how many there are of something. */
  public boolean isSize(Rule.Reading rule) {
    Expression.Variable target = rule.target();
    return rule instanceof Rule.Int
        && target != null
        && (counting.get(target.slot()) || bounding.get(target.slot()));
  }

  /** Whether a rule reads a size that makes the input longer. */
  public boolean isCount(Rule.Reading rule) {
    Expression.Variable target = rule.target();
    return rule instanceof Rule.Int && target != null && counting.get(target.slot());
  }

  /**
   * Whether a rule reads the number of cases: the first value, which counts rounds that have sizes
   * of their own.
   */
  public boolean countsCases(Rule.Reading rule) {
    Expression.Variable target = rule.target();
    return rule.origin().equals(readings.get(0).origin())
        && target != null
        && Rules.flat(grammar.rules())
            .anyMatch(
                other ->
                    other instanceof Rule.Loop loop
                        && target.equals(loop.count())
                        && Rules.deep(loop.body()).filter(Rule.Reading.class::isInstance).count()
                            == readings.size() - 1
                        && Rules.deep(loop.body())
                            .anyMatch(
                                inner ->
                                    inner instanceof Rule.Reading reading && isCount(reading)));
  }

  /** Whether a value that one rule has read still means something where a later one reads. */
  public boolean isInScope(Rule.Reading earlier, Rule.Reading later) {
    return Rules.deep(grammar.rules())
        .filter(Rule.Loop.class::isInstance)
        .map(loop -> Rules.deep(List.of(loop)).map(Rule::origin).toList())
        .noneMatch(inside -> inside.contains(earlier.origin()) && !inside.contains(later.origin()));
  }

  /** The variable that a number's upper bound, or a string's length, follows. */
  public Expression.@Nullable Variable bound(Rule.Reading rule) {
    return bounds[rule.origin().number()];
  }

  /** Whether the text that comes next decides if a loop goes on. */
  public boolean looksAhead(Rule.Loop loop) {
    return loop.condition() != null && Rules.looksAhead(loop);
  }

  int rootWidth() {
    return rootWidth;
  }

  int width(Rule.Loop loop) {
    return widths[loop.origin().number()];
  }

  List<Term> terms(Rule.Loop loop) {
    return terms.getOrDefault(loop.origin().number(), List.of());
  }
}
