package dev.assay.format.grammar.make;

import dev.assay.format.grammar.Rule;
import dev.assay.format.grammar.Value;
import dev.assay.format.grammar.regex.Regex;
import dev.assay.format.grammar.regex.RegexSampler;
import dev.assay.format.grammar.tree.InputTree;
import dev.assay.format.grammar.tree.Leaf;
import dev.assay.format.grammar.tree.Repetition;
import dev.assay.format.grammar.tree.Round;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Small random changes to a real input, which keep most of what no grammar says about it. */
final class Mutations {
  private Mutations() {}

  static Edit of(InputTree tree, Random random) {
    Map<Leaf, Optional<Value>> values = new HashMap<>();
    Map<Repetition, List<Round>> rounds = new HashMap<>();
    for (int changes = 1 + random.nextInt(4); changes > 0 && !tree.leaves().isEmpty(); changes--) {
      if (random.nextInt(4) == 0 && !tree.repetitions().isEmpty()) {
        Repetition repetition = any(tree.repetitions(), random);
        rounds.put(repetition, rearranged(repetition.rounds(), random));
      } else {
        Leaf leaf =
            random.nextInt(4) == 0 && !tree.dimensions().isEmpty()
                ? any(tree.dimensions(), random).sizeLeaf()
                : any(tree.leaves(), random);
        values.put(leaf, changed(leaf, any(tree.leaves(), random), random));
      }
    }
    return new Edit() {
      @Override
      public @Nullable Value value(Leaf leaf) {
        return values.getOrDefault(leaf, Optional.of(leaf.value())).orElse(null);
      }

      @Override
      public List<Round> rounds(Repetition repetition) {
        return rounds.getOrDefault(repetition, repetition.rounds());
      }
    };
  }

  private static <T> T any(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }

  private static List<Round> rearranged(List<Round> given, Random random) {
    List<Round> rounds = new ArrayList<>(given);
    if (rounds.size() > 1) {
      int one = random.nextInt(rounds.size());
      int other = random.nextInt(rounds.size());
      switch (random.nextInt(4)) {
        case 0 -> Collections.swap(rounds, one, other);
        case 1 -> rounds.set(one, rounds.get(other));
        case 2 -> Collections.reverse(rounds);
        default -> Collections.shuffle(rounds, random);
      }
    }
    return rounds;
  }

  /** Empty for a value that is drawn anew. */
  private static Optional<Value> changed(Leaf leaf, Leaf other, Random random) {
    int way = random.nextInt(4);
    if (way == 0) {
      return Optional.empty();
    } else if (way == 1 && other.rule().origin().equals(leaf.rule().origin())) {
      return Optional.of(other.value());
    } else if (leaf.value() instanceof Value.Text text) {
      return text.text().isEmpty() ? Optional.empty() : Optional.of(changedText(leaf, random));
    }
    BigDecimal number = leaf.value().decimal();
    BigDecimal step = number.ulp().multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1));
    BigDecimal moved =
        random.nextInt(4) == 0
            ? number.multiply(BigDecimal.valueOf(random.nextBoolean() ? 2 : 0.5))
            : number.add(step);
    return Optional.of(
        leaf.value().isInteger() ? Value.of(moved.toBigInteger()) : Value.Real.of(moved));
  }

  private static Value changedText(Leaf leaf, Random random) {
    StringBuilder text = new StringBuilder(leaf.value().text());
    Regex regex = leaf.rule() instanceof Rule.Word word ? word.compiled() : null;
    String letters =
        regex == null || random.nextBoolean()
            ? text.toString()
            : RegexSampler.letters(regex.alphabet());
    char letter = letters.charAt(random.nextInt(letters.length()));
    int at = random.nextInt(text.length());
    int other = random.nextInt(text.length());
    switch (random.nextInt(leaf.range() == null ? 5 : 3)) {
      case 0, 1 -> text.setCharAt(at, letter);
      case 2 -> {
        char moved = text.charAt(at);
        text.setCharAt(at, text.charAt(other));
        text.setCharAt(other, moved);
      }
      case 3 -> text.insert(at, letter);
      default -> text.deleteCharAt(at);
    }
    return new Value.Text(text.toString());
  }
}
