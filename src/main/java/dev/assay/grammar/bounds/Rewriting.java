package dev.assay.grammar.bounds;

import static java.util.Objects.requireNonNull;

import dev.assay.grammar.Expression;
import dev.assay.grammar.Grammar;
import dev.assay.grammar.Rule;
import dev.assay.grammar.Value;
import dev.assay.grammar.regex.Regex;
import dev.assay.grammar.tree.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Makes changed copies of a grammar. */
final class Rewriting {
  private Rewriting() {}

  private static List<Rule> map(List<Rule> rules, UnaryOperator<Rule.Reading> change) {
    return rules.stream().map(rule -> map(rule, change)).toList();
  }

  private static Rule map(Rule rule, UnaryOperator<Rule.Reading> change) {
    if (rule instanceof Rule.Loop loop) {
      return new Rule.Loop(
          loop.origin(),
          loop.index(),
          loop.count(),
          loop.condition(),
          map(loop.separator(), change),
          map(loop.body(), change));
    } else if (rule instanceof Rule.Branch branch) {
      return new Rule.Branch(
          branch.origin(),
          branch.condition(),
          map(branch.then(), change),
          map(branch.otherwise(), change));
    }
    return rule instanceof Rule.Reading reading ? change.apply(reading) : rule;
  }

  /**
   * Keeps every integer in a variable, so that it can bound a later one. The new ones have no name.
   */
  static Grammar keepingAll(Grammar grammar) {
    List<Rule> rules =
        map(
            grammar.rules(),
            rule -> {
              if (rule instanceof Rule.Int number && number.target() == null) {
                Expression.Variable own =
                    new Expression.Variable(
                        "", grammar.names() + rule.origin().number(), List.of());
                return new Rule.Int(rule.origin(), number.low(), number.high(), own);
              }
              return rule;
            });
    return new Grammar(
        grammar.name(), rules, grammar.ruleCount(), grammar.names() + grammar.ruleCount());
  }

  static Outline with(Outline outline, Bound bound, Expression limit) {
    return with(outline, with(bound.rule(outline), bound.greatest(), limit));
  }

  /** Reads a positive number as a word of at most so many digits. */
  static Outline asDigits(Outline outline, Bound bound, int most) {
    Rule.Reading old = bound.rule(outline);
    String digits = "[1-9][0-9]{0," + (most - 1) + "}";
    return with(
        outline,
        new Rule.Word(
            old.origin(),
            new Expression.Constant(new Value.Text(digits)),
            Regex.parse(digits),
            old.target()));
  }

  private static Outline with(Outline outline, Rule.Reading changed) {
    Grammar grammar = outline.grammar();
    List<Rule> rules =
        map(
            grammar.rules(),
            rule -> rule.origin().number() == changed.origin().number() ? changed : rule);
    return new Outline(new Grammar(grammar.name(), rules, grammar.ruleCount(), grammar.names()));
  }

  private static Rule.Reading with(Rule.Reading rule, boolean greatest, Expression limit) {
    if (rule instanceof Rule.Int old) {
      return new Rule.Int(
          old.origin(), greatest ? old.low() : limit, greatest ? limit : old.high(), old.target());
    } else if (rule instanceof Rule.Real old) {
      return new Rule.Real(
          old.origin(),
          greatest ? old.low() : limit,
          greatest ? limit : old.high(),
          old.decimals(),
          old.notation(),
          old.target());
    }
    Rule.Word old = (Rule.Word) rule;
    Regex regex = requireNonNull(old.compiled());
    long change = limit.wholeConstant().orElseThrow() - regex.length(greatest);
    return new Rule.Word(
        old.origin(), old.pattern(), stretched(regex, greatest, (int) change), old.target());
  }

  /** Whether a pattern ends with a repeated character, whose count can change. */
  static boolean stretches(Regex regex) {
    if (regex instanceof Regex.Sequence sequence) {
      return !sequence.parts().isEmpty()
          && stretches(sequence.parts().get(sequence.parts().size() - 1));
    }
    return regex instanceof Regex.Repeated repeated && repeated.part() instanceof Regex.OneOf;
  }

  private static Regex stretched(Regex regex, boolean greatest, int change) {
    if (regex instanceof Regex.Sequence sequence) {
      List<Regex> parts = new ArrayList<>(sequence.parts());
      parts.set(parts.size() - 1, stretched(parts.get(parts.size() - 1), greatest, change));
      return new Regex.Sequence(parts);
    }
    Regex.Repeated old = (Regex.Repeated) regex;
    return greatest
        ? new Regex.Repeated(old.part(), old.least(), Math.max(old.least(), old.most() + change))
        : new Regex.Repeated(
            old.part(), Math.max(0, Math.min(old.most(), old.least() + change)), old.most());
  }
}
