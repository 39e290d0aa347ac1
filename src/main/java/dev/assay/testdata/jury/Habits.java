package dev.assay.testdata.jury;

import static java.util.Objects.requireNonNull;

import dev.assay.grammar.Grammar;
import dev.assay.grammar.Value;
import dev.assay.grammar.tree.InputTree;
import dev.assay.grammar.tree.Leaf;
import dev.assay.grammar.tree.Outline;
import dev.assay.grammar.tree.Repetition;
import dev.assay.grammar.tree.Round;
import dev.assay.io.Data;
import dev.assay.io.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.lang3.StringUtils;

/**
 * What held in all of a problem's tests and no inferred grammar states: relations between fields,
 * counts of repeats, and the kinds of answer. Each may be a rule of the problem, so without a
 * validator new inputs keep to them. With one they keep to the firm ones.
 */
final class Habits {
  private static final int LARGEST_TEST_BYTES = 1 << 18;
  private static final int MOST_TESTS = 200;
  private static final int MOST_FIELDS = 8;
  private static final int MOST_WORDS = 4;

  /**
   * What chance would have broken so many times is a firm rule, which a validator has forgotten if
   * it does not check it.
   */
  private static final int FIRM = 15;

  /** So many values for each that a range has room for show where it ends. */
  private static final int FIRM_RANGE = 10;

  private static final Pattern IN_PARTS = Pattern.compile("\\d{1,9}(\\p{Punct}\\d{1,9}){1,7}");

  /**
   * Something that can be seen in an input, and how often it must be seen alike to count as a rule.
   */
  private enum Kind {
    ORDER(7),
    EQUALITY(8),
    TIE(7),
    ZERO(12),
    PARITY(8),
    DIVIDES(6),
    SUM(6),
    WITHIN_PRODUCT(6),
    SINGLES(5),
    MOST_REPEATS(5),
    EVEN_REPEATS(5),
    BRACKETS(4),
    ONE_ZERO(5),
    REPEATED_ROW(5),
    REPEATED_PAIR(5),
    MIRRORED_PAIR(5),
    PART(5),
    ANSWER_WORD(7),
    ANSWER_SIGN(7),
    ANSWER_PRESENT(2);

    final int least;

    Kind(int least) {
      this.least = least;
    }
  }

  /**
   * The kinds that can be firm rules. Of the others, weak tests are as likely a cause as a rule.
   */
  private static final Map<Kind, String> FIRM_RULES =
      Map.of(
          Kind.BRACKETS, "brackets are balanced",
          Kind.ONE_ZERO, "a list has exactly one 0",
          Kind.REPEATED_ROW, "no row of a list is there twice",
          Kind.REPEATED_PAIR, "no two rows of a list start with the same pair",
          Kind.MIRRORED_PAIR, "no two rows of a list start with the same pair, in either order",
          Kind.PART, "each part of a time or date stays within its range");

  /** A kind of thing at one or two of the grammar's rules. */
  private record Feature(Kind kind, int rule, int otherRule) {}

  /** What is seen where nothing stands out. It is never a rule. */
  private static final String ORDINARY = "";

  private final Outline outline;
  private final Map<Feature, Map<String, Integer>> seen = new HashMap<>();

  /** The least and greatest of each part of words such as 2026-12-31. */
  private final Map<Feature, LongSummaryStatistics> ranges = new HashMap<>();

  Habits(Grammar grammar, List<TestInput> tests) throws IOException {
    outline = new Outline(grammar);
    BiConsumer<Feature, String> count =
        (feature, value) ->
            seen.computeIfAbsent(feature, unused -> new HashMap<>()).merge(value, 1, Integer::sum);
    for (TestInput test :
        tests.stream().filter(one -> one.size() <= LARGEST_TEST_BYTES).limit(MOST_TESTS).toList()) {
      Optional<InputTree> tree = InputTree.read(outline, test.input());
      tree.ifPresent(read -> observe(read, count));
      tree.stream()
          .flatMap(Habits::parts)
          .forEach(
              part ->
                  ranges
                      .computeIfAbsent(part.getKey(), unused -> new LongSummaryStatistics())
                      .accept(part.getValue()));
      observeAnswer(test.answer(), count);
    }
    seen.entrySet().removeIf(entry -> !isRule(entry.getKey().kind(), entry.getValue()));
  }

  private static boolean isRule(Kind kind, Map<String, Integer> values) {
    int times = values.values().stream().mapToInt(Integer::intValue).sum();
    int most = kind == Kind.ANSWER_WORD ? Math.min(MOST_WORDS, times / 3) : 1;
    return times >= kind.least && values.size() <= most && !values.containsKey(ORDINARY);
  }

  boolean areKeptBy(Data input) throws IOException {
    Optional<InputTree> tree = InputTree.read(outline, input);
    return tree.isPresent()
        && parts(tree.get()).allMatch(this::isInRange)
        && areKept(check -> observe(tree.get(), check));
  }

  /** The firm rules that an input breaks, in words. */
  Set<String> firmRulesBrokenBy(Data input) throws IOException {
    Set<Kind> broken = EnumSet.noneOf(Kind.class);
    if (ranges.isEmpty() && seen.keySet().stream().noneMatch(this::isFirm)) {
      return Set.of();
    }
    for (InputTree tree : InputTree.read(outline, input).stream().toList()) {
      observeStructure(
          tree,
          (feature, value) -> {
            if (value.equals(ORDINARY) && isFirm(feature)) {
              broken.add(feature.kind());
            }
          });
      if (parts(tree)
          .anyMatch(
              part -> !isInRange(part) && isFirm(requireNonNull(ranges.get(part.getKey()))))) {
        broken.add(Kind.PART);
      }
    }
    return broken.stream().map(FIRM_RULES::get).collect(Collectors.toSet());
  }

  private boolean isFirm(Feature feature) {
    return FIRM_RULES.containsKey(feature.kind())
        && seen.getOrDefault(feature, Map.of()).values().stream().anyMatch(times -> times >= FIRM);
  }

  private static boolean isFirm(LongSummaryStatistics range) {
    return range.getMax() > range.getMin()
        && range.getCount() >= FIRM_RANGE * (range.getMax() - range.getMin() + 1);
  }

  private static Stream<Map.Entry<Feature, Long>> parts(InputTree tree) {
    return tree.leaves().stream()
        .filter(
            leaf ->
                leaf.value() instanceof Value.Text text && IN_PARTS.matcher(text.text()).matches())
        .flatMap(
            leaf -> {
              String[] parts = leaf.value().text().split("\\D", -1);
              return IntStream.range(0, parts.length)
                  .mapToObj(
                      i ->
                          Map.entry(
                              new Feature(Kind.PART, number(leaf), i), Long.valueOf(parts[i])));
            });
  }

  private boolean isInRange(Map.Entry<Feature, Long> part) {
    LongSummaryStatistics range = ranges.get(part.getKey());
    return range == null
        || range.getCount() < Kind.PART.least
        || (part.getValue() >= range.getMin() && part.getValue() <= range.getMax());
  }

  /**
   * Whether an input keeps each strict order that the tests show between two fields. Validators
   * often let such fields be equal by mistake.
   */
  boolean isOrderKeptBy(Data input) throws IOException {
    Optional<InputTree> tree =
        input.size() > LARGEST_TEST_BYTES ? Optional.empty() : InputTree.read(outline, input);
    AtomicBoolean kept = new AtomicBoolean(true);
    tree.ifPresent(
        read ->
            observe(
                read.root(),
                List.of(),
                (feature, value) -> {
                  boolean isStrict =
                      seen.containsKey(new Feature(Kind.ORDER, feature.rule(), feature.otherRule()))
                          && seen.containsKey(
                              new Feature(Kind.TIE, feature.rule(), feature.otherRule()));
                  if (isStrict && feature.kind() == Kind.TIE && value.equals(ORDINARY)) {
                    kept.set(false);
                  }
                }));
    return kept.get();
  }

  boolean areKeptByAnswer(Data answer) throws IOException {
    return areKept(check -> observeAnswer(answer, check));
  }

  private boolean areKept(IOConsumer<BiConsumer<Feature, String>> observation) throws IOException {
    AtomicBoolean kept = new AtomicBoolean(true);
    observation.accept(
        (feature, value) ->
            kept.compareAndSet(
                true,
                feature.kind() == Kind.TIE
                    || seen.getOrDefault(feature, Map.of(value, 1)).containsKey(value)));
    return kept.get();
  }

  private static void observeAnswer(Data answer, BiConsumer<Feature, String> see)
      throws IOException {
    String[] words = StringUtils.split(answer.excerpt(Texts.VALUE_LENGTH));
    see.accept(new Feature(Kind.ANSWER_PRESENT, 0, 0), words.length > 0 ? "yes" : ORDINARY);
    if (words.length > 0) {
      boolean isNumber = words[0].matches("-?[\\d.]+");
      see.accept(new Feature(Kind.ANSWER_WORD, 0, 0), isNumber ? "a number" : words[0]);
      see.accept(
          new Feature(Kind.ANSWER_SIGN, 0, 0),
          Stream.of(words).anyMatch(word -> word.matches("-[\\d.]+")) ? ORDINARY : "not negative");
    }
  }

  private void observe(InputTree tree, BiConsumer<Feature, String> see) {
    observe(tree.root(), List.of(), see);
    observeStructure(tree, see);
  }

  /** Looks for what can be a firm rule. */
  private static void observeStructure(InputTree tree, BiConsumer<Feature, String> see) {
    for (Leaf leaf : tree.leaves()) {
      if (leaf.value() instanceof Value.Text text && text.text().matches("[()\\[\\]{}]++")) {
        see.accept(
            new Feature(Kind.BRACKETS, number(leaf), 0),
            isBalanced(text.text()) ? "balanced" : ORDINARY);
      }
    }
    for (Repetition loop : tree.repetitions()) {
      List<List<Value>> rows =
          loop.rounds().stream()
              .map(round -> round.leaves().stream().map(Leaf::value).toList())
              .toList();
      int width = rows.stream().mapToInt(List::size).min().orElse(0);
      int rule = loop.rule().origin().number();
      if (width == 1) {
        long zeros = rows.stream().filter(row -> row.get(0).text().equals("0")).count();
        see.accept(new Feature(Kind.ONE_ZERO, rule, 0), zeros == 1 ? "one" : ORDINARY);
      } else if (width > 1) {
        observeRepeats(new Feature(Kind.REPEATED_ROW, rule, 0), rows, see);
        if (width > 2) {
          observeRepeats(
              new Feature(Kind.REPEATED_PAIR, rule, 0),
              rows.stream().map(row -> row.subList(0, 2)).toList(),
              see);
        }
        if (rows.stream()
            .allMatch(
                row -> row.get(0) instanceof Value.Whole && row.get(1) instanceof Value.Whole)) {
          observeRepeats(
              new Feature(Kind.MIRRORED_PAIR, rule, 0),
              rows.stream()
                  .map(row -> row.stream().limit(2).sorted(Value::compare).toList())
                  .toList(),
              see);
        }
      }
    }
  }

  /** Rows that all differ tell something only if there are so many that random ones would not. */
  private static void observeRepeats(
      Feature feature, List<List<Value>> rows, BiConsumer<Feature, String> see) {
    double possible = 1;
    for (int i = rows.stream().mapToInt(List::size).min().orElseThrow() - 1; i >= 0; i--) {
      int column = i;
      possible *= room(rows.stream().map(row -> row.get(column)).toList());
    }
    if (new HashSet<>(rows).size() < rows.size()) {
      see.accept(feature, ORDINARY);
    } else if (rows.size() > 2 && Math.pow(rows.size() + 1.0, 2) >= possible) {
      see.accept(feature, "different");
    }
  }

  /** How many values a column seems to choose from. */
  private static double room(List<Value> column) {
    if (column.stream().allMatch(Value.Whole.class::isInstance)) {
      LongSummaryStatistics range =
          column.stream().mapToLong(value -> ((Value.Whole) value).number()).summaryStatistics();
      return (double) range.getMax() - range.getMin() + 1;
    }
    int different = new HashSet<>(column).size();
    return 2 * different <= column.size() ? different : Double.POSITIVE_INFINITY;
  }

  /** {@code outer} are the numbers of the rounds around this one. */
  private void observe(Round round, List<Leaf> outer, BiConsumer<Feature, String> see) {
    List<Leaf> numbers = new ArrayList<>(outer);
    for (Leaf leaf : round.leaves()) {
      if (leaf.value() instanceof Value.Whole whole) {
        observeNumber(
            leaf,
            whole.number(),
            numbers.subList(Math.max(0, numbers.size() - MOST_FIELDS), numbers.size()),
            see);
        numbers.add(leaf);
      }
    }
    for (Repetition loop : round.repetitions()) {
      Map<Integer, List<Value>> lists = new HashMap<>();
      for (Round inner : loop.rounds()) {
        observe(inner, numbers, see);
        inner
            .leaves()
            .forEach(
                leaf ->
                    lists
                        .computeIfAbsent(number(leaf), unused -> new ArrayList<>())
                        .add(leaf.value()));
      }
      lists.forEach((rule, values) -> observeList(rule, values, numbers, see));
    }
  }

  private static int number(Leaf leaf) {
    return leaf.rule().origin().number();
  }

  private static long valueOf(Leaf leaf) {
    return ((Value.Whole) leaf.value()).number();
  }

  /**
   * Only near misses tell whether a value is avoided: large random numbers are never 0, nor equal.
   */
  private static void observeNumber(
      Leaf leaf, long value, List<Leaf> earlier, BiConsumer<Feature, String> see) {
    see.accept(new Feature(Kind.PARITY, number(leaf), 0), value % 2 == 0 ? "even" : "odd");
    if (value >= -2 && value <= 2) {
      see.accept(new Feature(Kind.ZERO, number(leaf), 0), value == 0 ? ORDINARY : "not zero");
    }
    for (Leaf other : earlier) {
      long before = valueOf(other);
      if (value != before) {
        see.accept(
            new Feature(Kind.ORDER, number(leaf), number(other)),
            value < before ? "less" : "greater");
      }
      see.accept(
          new Feature(Kind.TIE, number(leaf), number(other)),
          value == before ? ORDINARY : "different");
      if (Math.abs((double) value - before) <= 2) {
        see.accept(
            new Feature(Kind.EQUALITY, number(leaf), number(other)),
            value == before ? ORDINARY : "different");
      }
      if (value > 1 && before > 1 && value != before) {
        see.accept(
            new Feature(Kind.DIVIDES, number(leaf), number(other)),
            value % before == 0 || before % value == 0 ? "divides" : ORDINARY);
      }
    }
  }

  private static void observeList(
      int rule, List<Value> values, List<Leaf> fields, BiConsumer<Feature, String> see) {
    Collection<Long> repeats =
        values.stream().collect(Collectors.groupingBy(Value::text, Collectors.counting())).values();
    int singles = Collections.frequency(repeats, 1L);
    see.accept(
        new Feature(Kind.SINGLES, rule, 0),
        singles == 1 || singles == 2 ? Integer.toString(singles) : ORDINARY);
    if (values.size() > 2) {
      long most = Collections.max(repeats);
      see.accept(
          new Feature(Kind.MOST_REPEATS, rule, 0),
          most > 1 && most < values.size() ? Long.toString(most) : ORDINARY);
      see.accept(
          new Feature(Kind.EVEN_REPEATS, rule, 0),
          repeats.stream().allMatch(count -> count % 2 == 0) ? "even" : ORDINARY);
    }
    if (values.size() > 1 && values.stream().allMatch(Value.Whole.class::isInstance)) {
      double sum = values.stream().mapToDouble(value -> ((Value.Whole) value).number()).sum();
      see.accept(new Feature(Kind.SUM, rule, -1), Double.toString(sum));
      if (fields.size() > 1) {
        double product =
            (double) valueOf(fields.get(fields.size() - 1))
                * valueOf(fields.get(fields.size() - 2));
        see.accept(
            new Feature(Kind.WITHIN_PRODUCT, rule, 0),
            values.stream().allMatch(value -> ((Value.Whole) value).number() <= product)
                ? "within"
                : ORDINARY);
      }
      for (Leaf field : fields) {
        if (sum != valueOf(field)) {
          see.accept(
              new Feature(Kind.ORDER, -1 - rule, number(field)),
              sum < valueOf(field) ? "less" : "greater");
        }
        see.accept(
            new Feature(Kind.SUM, rule, number(field)), sum == valueOf(field) ? "equal" : ORDINARY);
      }
    }
  }

  private static boolean isBalanced(String brackets) {
    int depth = 0;
    for (int i = 0; i < brackets.length() && depth >= 0; i++) {
      depth += "([{".indexOf(brackets.charAt(i)) >= 0 ? 1 : -1;
    }
    return depth == 0;
  }
}
