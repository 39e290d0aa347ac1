package dev.assay.testdata.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grammar.bounds.Bound;
import dev.assay.grammar.make.GrammarGenerator;
import dev.assay.grammar.make.HardShape;
import dev.assay.grammar.make.Style;
import dev.assay.grammar.tree.InputTree;
import dev.assay.io.Bytes;
import dev.assay.io.Data;
import dev.assay.io.Texts;
import dev.assay.model.problem.Problem;
import dev.assay.model.problem.TestSettings;
import dev.assay.model.task.Content;
import dev.assay.testdata.BadData;
import dev.assay.testdata.CaseList;
import dev.assay.testdata.InputTexts;
import dev.assay.testdata.ProblemTools;
import dev.assay.testdata.RecipeVariations;
import dev.assay.testdata.jury.CandidateProgram;
import dev.assay.testdata.jury.Jury;
import dev.assay.testdata.jury.TestInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;

/** Makes the inputs of an audit, and keeps those that are usable. */
final class InputPool {
  /** The longest list of an input at full size has at most so many values. */
  static final int FULL_SIZE = 1_000_000;

  private static final int VARIED_INPUTS = 50;
  private static final int PARENTS = 12;
  private static final int HARD_INPUTS = 14;
  private static final int OWN_LARGE_INPUTS = 4;
  private static final int HIGH_INPUTS = 8;
  private static final int TRIES = 3;

  /** Each has an eighth of the values of the one before, and the last has 30. */
  private static final int TRIES_FOR_A_SHAPE = 6;

  private static final int TRIES_FOR_A_BOUND = 12;
  private static final int TRIES_LIKE_THE_TESTS = 40;
  private static final int CASES_IN_A_BATCH = 20;

  private final ProblemTools tools;
  private final Jury jury;
  private final InputFormat format;
  private final RecipeVariations recipes;
  private final long seed;
  private final Map<Integer, NewInput> made = new ConcurrentSkipListMap<>();
  private final Map<Content, Optional<NewInput>> byContent = new ConcurrentHashMap<>();
  private final Set<NewInput> hard = ConcurrentHashMap.newKeySet();
  private final Set<Bound> triedBounds = ConcurrentHashMap.newKeySet();
  private final AtomicInteger orders = new AtomicInteger();
  private volatile String referenceFault = "";

  /** An input that is yet to be checked. Without a name, it is called after its traits. */
  record Draft(
      Data input, TestSettings settings, boolean isKnownValid, String name, String reason) {}

  /** Writes an input, or throws {@link BadData}. */
  private interface Writer {
    Draft write(Random random, int attempt) throws IOException;
  }

  InputPool(Jury jury, InputFormat format, long seed) throws IOException {
    this.jury = jury;
    this.format = format;
    this.seed = seed;
    tools = jury.tools();
    recipes = new RecipeVariations(tools);
    for (TestInput test : jury.tests().all()) {
      byContent.put(requireNonNull(test.test().split().whole()).input(), Optional.empty());
    }
  }

  /** The work for one input. Its number decides its random choices and its place in the pool. */
  private IORunnable order(
      int tries, Set<Bound> mustReach, Writer writer, IOConsumer<NewInput> then) {
    int number = orders.getAndIncrement();
    return () -> {
      Optional<NewInput> input =
          make(GrammarGenerator.random(seed, number), tries, mustReach, writer);
      if (input.isPresent()) {
        made.put(number, input.get());
        then.accept(input.get());
      }
    };
  }

  private IORunnable smallOrder(Writer writer) {
    return order(
        jury.knowsValidity() ? TRIES : TRIES_LIKE_THE_TESTS, Set.of(), writer, IOConsumer.noop());
  }

  private Optional<NewInput> make(Random random, int tries, Set<Bound> mustReach, Writer writer)
      throws IOException {
    for (int attempt = 0; attempt < tries; attempt++) {
      try {
        Optional<NewInput> usable = admit(writer.write(random, attempt));
        if (usable.isPresent()
            && format.newlyReachedBy(usable.get().test()).containsAll(mustReach)) {
          return usable;
        }
      } catch (BadData noInput) {
        // The next attempt makes other choices.
      }
    }
    return Optional.empty();
  }

  private static Data orThrow(Optional<String> text) throws BadData {
    return Data.ofLatin1(text.orElseThrow(() -> new BadData("the grammar gave no input")));
  }

  Draft draft(Data input) {
    return new Draft(input, tools.settings(), false, "", "");
  }

  /** Small inputs of all kinds, from the problem's generators and its grammar in turn. */
  List<IORunnable> smallInputs(int count) {
    List<IORunnable> work = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int index = orders.get();
      GrammarGenerator grammar = format.generator().orElse(null);
      if (grammar == null
          || (i % 3 == 0 && (!tools.generator().usesGrammar() || recipes.exist()))) {
        work.add(
            order(
                TRIES,
                Set.of(),
                (random, attempt) -> fromOwnGenerator(index, true, random),
                IOConsumer.noop()));
      } else {
        work.add(
            smallOrder(
                (random, attempt) ->
                    draft(orThrow(ordinary(grammar, index + attempt / TRIES, random)))));
      }
    }
    return work;
  }

  private static Optional<String> ordinary(GrammarGenerator grammar, int index, Random random) {
    return switch (index % 8) {
      case 0, 5 -> grammar.changedTest(random);
      case 1, 2 -> grammar.small(2 + random.nextInt(6), random);
      case 3, 4 -> grammar.small(6 + random.nextInt(14), random);
      case 6 -> grammar.small(20 + random.nextInt(80), random);
      default -> grammar.small(20 + random.nextInt(index % 16 == 7 ? 80 : 1900), random);
    };
  }

  private Draft fromOwnGenerator(int index, boolean small, Random random) throws IOException {
    if (tools.generator().usesGrammar()) {
      RecipeVariations.Call call = recipes.call(small ? index / 3 : index, small, random);
      Data input =
          jury.ledger()
              .recallData(
                  () -> recipes.run(call),
                  "recipe",
                  tools.key(call.generator().program()),
                  call.args(),
                  tools.machine().contents().addAll(new TreeMap<>(call.generator().files())));
      return new Draft(
          input,
          call.settings(),
          call.isKnownValid(),
          call.name(),
          "an input made by '" + call.command() + "'");
    }
    int cases = CaseList.takesBatches(tools.problem().format()) ? CASES_IN_A_BATCH : 1;
    Problem.Generator program = tools.problem().generator();
    Data input =
        jury.ledger()
            .recallData(
                () -> {
                  Bytes text = new Bytes();
                  tools.generator().generate(seed, (long) index * cases, cases, text);
                  return Data.of(text.toArray());
                },
                "generator",
                program == null
                    ? tools.problem().format()
                    : List.of(tools.key(program.program()), program.args()),
                seed,
                index,
                cases);
    return new Draft(input, tools.settings(), true, "", "");
  }

  /**
   * Changed copies of the small inputs that are least like the others. Over some generations these
   * get to inputs that a validator's own rules make too rare to draw.
   */
  List<IORunnable> variedInputs() {
    List<NewInput> parents = Traits.mostVaried(small(), List.of(), PARENTS);
    return format.generator().filter(grammar -> !parents.isEmpty()).stream()
        .flatMap(
            grammar ->
                IntStream.range(0, VARIED_INPUTS)
                    .mapToObj(
                        i ->
                            smallOrder(
                                (random, attempt) ->
                                    changed(grammar, parents.get(i % parents.size()), random))))
        .toList();
  }

  Draft changed(GrammarGenerator grammar, NewInput parent, Random random) throws IOException {
    return new Draft(
        orThrow(
            InputTree.read(grammar.outline(), parent.test().input())
                .flatMap(tree -> grammar.changed(tree, random))),
        parent.test().settings(),
        false,
        "",
        "");
  }

  /**
   * Inputs at the bounds that neither a test nor a new input reaches: those that make an input
   * long, or the others.
   */
  List<IORunnable> inputsAtBounds(boolean large, IOConsumer<NewInput> then) {
    List<IORunnable> work = new ArrayList<>();
    for (Bound bound : format.unreached()) {
      GrammarGenerator grammar = format.generator().orElseThrow();
      Style.Pin pin = new Style.Pin(bound.rule(grammar.outline()), bound.greatest());
      if (large == (pin.greatest() && grammar.lengthens(pin.rule()))
          && (!large || !reaches(bound))) {
        IORunnable order =
            order(large ? TRIES : TRIES_FOR_A_BOUND, Set.of(bound), atBound(bound, pin), then);
        work.add(
            () -> {
              order.run();
              triedBounds.add(bound);
            });
      }
    }
    return work;
  }

  /** The second attempt is the input with which the validators showed the bound, if they did. */
  private Writer atBound(Bound bound, Style.Pin pin) {
    GrammarGenerator grammar = format.generator().orElseThrow();
    return (random, attempt) -> {
      Optional<String> witness = format.witness(bound).filter(known -> attempt == 1);
      return draft(
          jury.ledger()
              .recallData(
                  () -> orThrow(witness.or(() -> grammar.atBound(pin, new Random(seed + attempt)))),
                  "bound",
                  format.key(),
                  bound,
                  seed,
                  attempt));
    };
  }

  /** Inputs at full size, of the hard families and from the problem's generators. */
  List<IORunnable> hardInputs(IOConsumer<NewInput> then) {
    List<IORunnable> work = new ArrayList<>();
    IOConsumer<NewInput> kept =
        input -> {
          hard.add(input);
          then.accept(input);
        };
    format.generator().stream()
        .flatMap(grammar -> HardShape.allOf(grammar.outline()).stream())
        .limit(HARD_INPUTS)
        .forEach(
            shape -> work.add(order(TRIES_FOR_A_SHAPE, Set.of(), writer(shape, FULL_SIZE), kept)));
    List<Data> tests =
        jury.tests().all().stream().filter(TestInput::isSmall).map(TestInput::input).toList();
    for (int i = 0;
        i < HIGH_INPUTS
            && !tests.isEmpty()
            && format.generator().filter(HighValues::suit).isPresent();
        i++) {
      Data test = tests.get(tests.size() - 1 - i % tests.size());
      work.add(order(1, Set.of(), withHighValues(test), kept));
    }
    for (int i = 0;
        i < OWN_LARGE_INPUTS && tools.generator().usesGrammar() && recipes.exist();
        i++) {
      int index = i;
      work.add(
          order(1, Set.of(), (random, attempt) -> fromOwnGenerator(index, false, random), kept));
    }
    return work;
  }

  private Writer withHighValues(Data test) {
    return (random, attempt) ->
        new Draft(
            HighValues.from(test, format, random),
            tools.settings(),
            false,
            "high-values",
            "an input made of values near their bounds");
  }

  /** A rule may limit the sizes together, so each attempt is smaller. */
  private Writer writer(HardShape shape, int values) {
    return (random, attempt) -> {
      int size = values >> (3 * attempt);
      Data input =
          jury.ledger()
              .recallData(
                  () ->
                      orThrow(format.generator().orElseThrow().hard(shape, size, new Random(seed))),
                  "hard",
                  format.key(),
                  shape.toString(),
                  size,
                  seed);
      return new Draft(
          input,
          tools.settings(),
          false,
          shape.label(),
          "an input that aims at " + shape.description());
    };
  }

  /** An input of a shape, which does not join the pool. */
  Optional<NewInput> shaped(HardShape shape, int values) throws IOException {
    return make(
        new Random(seed),
        values == FULL_SIZE ? TRIES_FOR_A_SHAPE : 1,
        Set.of(),
        writer(shape, values));
  }

  void addHard(NewInput input) {
    hard.add(input);
    made.put(orders.getAndIncrement(), input);
  }

  /** Empty if an input is a test already, is invalid, or gets no answer. */
  Optional<NewInput> admit(Draft draft) throws IOException {
    Content content = Content.of(draft.input());
    Optional<NewInput> known = byContent.get(content);
    if (known != null || content.size() > InputTexts.MAX_BYTES) {
      return requireNonNullElse(known, Optional.empty());
    }
    Optional<NewInput> checked = checked(draft);
    return requireNonNullElse(byContent.putIfAbsent(content, checked), checked);
  }

  private Optional<NewInput> checked(Draft draft) throws IOException {
    try {
      jury.validate(draft.input(), draft.settings(), draft.isKnownValid());
    } catch (BadData e) {
      return Optional.empty();
    }
    // Where the reference fails on a valid input, a second program may show that it should not.
    for (Iterator<CandidateProgram> authors =
            jury.answerers().limit(jury.knowsValidity() ? 2 : 1).iterator();
        authors.hasNext(); ) {
      try {
        TestInput test =
            jury.answer(
                authors.next(),
                draft.input(),
                draft.settings(),
                draft.isKnownValid(),
                tools.grader().timeLimit().millis());
        List<Traits.Trait> traits = Traits.of(test.input(), test.answer());
        // Reading a large input is slow, so it is done here and not when time is up.
        format.newlyReachedBy(test);
        return Optional.of(
            new NewInput(
                draft.name().isEmpty() ? Traits.name(test) : draft.name(),
                draft.reason().isEmpty() ? Traits.describe(test) : draft.reason(),
                test,
                traits));
      } catch (BadData e) {
        if (jury.knowsValidity() && referenceFault.isEmpty()) {
          referenceFault =
              "The reference gives no answer to some valid inputs. On '%s', %s."
                  .formatted(
                      Texts.oneLine(draft.input().excerpt(80)), Texts.firstLine(Texts.cause(e)));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Whether a bound may be out of reach: one rule states it, but the others have let no input get
   * there.
   */
  boolean wasTriedInVain(Bound bound) {
    return triedBounds.contains(bound) && format.witness(bound).isEmpty() && !reaches(bound);
  }

  private boolean reaches(Bound bound) {
    return inputs().stream().anyMatch(one -> format.newlyReachedBy(one.test()).contains(bound));
  }

  /** In the order in which they were asked for. */
  List<NewInput> inputs() {
    return made.values().stream().distinct().toList();
  }

  List<NewInput> small() {
    return inputs().stream().filter(one -> one.test().isSmall()).toList();
  }

  List<NewInput> hard() {
    return inputs().stream().filter(hard::contains).toList();
  }

  List<String> remarks() {
    return referenceFault.isEmpty() ? List.of() : List.of(referenceFault);
  }
}
