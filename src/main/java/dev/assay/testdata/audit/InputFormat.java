package dev.assay.testdata.audit;

import static java.util.Comparator.comparingLong;

import dev.assay.grammar.Rule;
import dev.assay.grammar.Value;
import dev.assay.grammar.bounds.Bound;
import dev.assay.grammar.bounds.BoundFinder;
import dev.assay.grammar.bounds.Landmarks;
import dev.assay.grammar.bounds.Reach;
import dev.assay.grammar.make.GrammarGenerator;
import dev.assay.grammar.tree.Outline;
import dev.assay.io.Data;
import dev.assay.io.Deadline;
import dev.assay.io.Fingerprint;
import dev.assay.io.Texts;
import dev.assay.model.problem.ProgramSource;
import dev.assay.model.run.AuditResult;
import dev.assay.model.task.Program;
import dev.assay.testdata.BadData;
import dev.assay.testdata.InputTexts;
import dev.assay.testdata.ProblemGrammars;
import dev.assay.testdata.ProblemTools;
import dev.assay.testdata.jury.Jury;
import dev.assay.testdata.jury.TestInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** What the audit knows of valid inputs: a grammar, its bounds, and how far the tests go. */
final class InputFormat {
  private static final int MOST_EXAMPLES = 4;
  private static final int LARGEST_SOURCE_BYTES = 1 << 15;

  private final ProblemTools tools;
  private final Jury jury;
  private final BoundNames names;
  private final List<String> sources;
  private final AtomicLong rejections = new AtomicLong();
  private volatile String key = "";
  private final List<String> remarks = new CopyOnWriteArrayList<>();

  /** Null where there is no usable grammar. */
  private volatile @Nullable GrammarGenerator generator;

  private volatile List<Bound> bounds = List.of();
  private volatile Reach reach = Reach.NONE;
  private volatile Map<Bound, String> witnesses = Map.of();
  private volatile Set<Integer> gapped = Set.of();
  private final Map<TestInput, Set<Bound>> reachedByInput = new ConcurrentHashMap<>();

  /** Takes the declared grammar, or infers one. */
  InputFormat(Jury jury) throws IOException {
    this.jury = jury;
    tools = jury.tools();
    sources = validatorSources();
    names = new BoundNames(sources);
    ProblemGrammars grammars = tools.grammars();
    if (tools.problem().format().generator().isPresent()) {
      remarks.add(
          "A built-in problem has no grammar, so no bounds are listed; its own generator reaches"
              + " them.");
    } else if (!grammars.declared().isEmpty()) {
      use(new Outline(grammars.declared().get(0)));
    } else {
      use(new Outline(grammars.inferred().small()));
    }
  }

  private void use(Outline outline) throws IOException {
    generator = new GrammarGenerator(outline, tools.grammars().inputs());
    key =
        Fingerprint.of(
            tools.grammars().declared().isEmpty()
                ? tools.grammars().inferred().text()
                : tools.validator().fingerprint(tools.settings()),
            Bound.allOf(outline).stream().map(bound -> bound.shown(outline)).toList());
  }

  /** The hash of the grammar as it is now. */
  String key() {
    return key;
  }

  /**
   * Reads how far the tests go. An inferred grammar is first widened to what the validators allow.
   * Says whether there was time for all.
   */
  boolean measure(Deadline deadline) throws IOException {
    Outline grammar = generator().map(GrammarGenerator::outline).orElse(null);
    if (grammar == null || !jury.knowsValidity()) {
      return true;
    }
    reach = reachOfTests(grammar);
    if (tools.grammars().declared().isEmpty()) {
      return widen(grammar, deadline);
    }
    bounds = Bound.allOf(grammar);
    return true;
  }

  private boolean widen(Outline inferred, Deadline deadline) throws IOException {
    List<Data> small =
        tools.grammars().inputs().stream().sorted(comparingLong(Data::size)).toList();
    List<Data> examples =
        new ArrayList<>(
            small.stream().filter(test -> test.size() <= TestInput.SMALL_BYTES / 16).toList());
    // The smallest tests are often special, and lack some values.
    Collections.reverse(examples);
    BoundFinder finder =
        new BoundFinder(
            inferred,
            examples.isEmpty()
                ? small.subList(0, 1)
                : examples.stream().limit(MOST_EXAMPLES).toList(),
            reach,
            new Landmarks(sources),
            input -> !deadline.hasPassed() && isValid(Data.ofLatin1(input)));
    Set<Bound> exact = new HashSet<>();
    List<Bound> order = finder.inOrder();
    // A value may go further once the others can.
    for (Bound bound :
        Stream.concat(order.stream(), order.stream().filter(one -> !finder.isCostly(one)))
            .toList()) {
      long rejectedBefore = rejections.get();
      Optional<Outline> wider =
          deadline.hasPassed() || exact.contains(bound) ? Optional.empty() : finder.find(bound);
      wider.ifPresent(finder::adopt);
      // The inferred grammar may have refused a value before any validator saw it.
      if (wider.isPresent()
          && rejections.get() > rejectedBefore
          && finder.isExact(bound)
          && !deadline.hasPassed()) {
        exact.add(bound);
      }
      names.learn(bound, exact.contains(bound));
    }
    boolean inTime = !deadline.hasPassed();
    witnesses = finder.witnesses();
    gapped = finder.gapped();
    reach = reachOfTests(finder.outline());
    use(finder.outline());
    bounds = Bound.allOf(finder.outline()).stream().filter(exact::contains).toList();
    if (inTime && bounds.size() < order.size()) {
      remarks.add(
          "The validators did not show %s of %s, so those are not listed; a 'grammar:' would."
              .formatted(order.size() - bounds.size(), Texts.count(order.size(), "bound")));
    }
    return inTime;
  }

  private Reach reachOfTests(Outline grammar) throws IOException {
    return tools
        .machine()
        .pool()
        .share(tools.grammars().inputs(), test -> Reach.of(grammar, test).orElse(Reach.NONE))
        .stream()
        .reduce(Reach.NONE, Reach::plus);
  }

  private List<String> validatorSources() throws IOException {
    List<String> sources = new ArrayList<>(tools.settings().validatorArgs().forAll());
    for (ProgramSource validator : tools.validator().programs()) {
      for (Program.File file : tools.load(validator).program().files()) {
        if (file.content().size() <= LARGEST_SOURCE_BYTES && !file.name().endsWith(".h")) {
          sources.add(InputTexts.of(tools.data(file.content())));
        }
      }
    }
    return sources;
  }

  boolean isValid(Data input) throws IOException {
    try {
      jury.validate(input, tools.settings(), true);
      return true;
    } catch (BadData e) {
      rejections.incrementAndGet();
      names.noteRejection(Texts.cause(e));
      return false;
    }
  }

  Optional<GrammarGenerator> generator() {
    return Optional.ofNullable(generator);
  }

  List<Bound> bounds() {
    return bounds;
  }

  List<Bound> unreached() {
    return bounds.stream().filter(bound -> !reach.reached().contains(bound)).toList();
  }

  /**
   * Which of the {@link #unreached} bounds an input reaches. A large one is slow to read, so it is
   * read once.
   */
  Set<Bound> newlyReachedBy(TestInput test) {
    Set<Bound> reached = reachedByInput.get(test);
    if (reached == null) {
      reached = new HashSet<>(unreached());
      if (reached.isEmpty()) {
        // The bounds may not be known yet, so this is not remembered.
        return reached;
      }
      reached.retainAll(
          Uncheck.apply(Reach::of, generator().orElseThrow().outline(), test.input())
              .orElse(Reach.NONE)
              .reached());
      reachedByInput.put(test, reached);
    }
    return reached;
  }

  /** An input that the validators accepted when they were asked for a bound. */
  Optional<String> witness(Bound bound) {
    return Optional.ofNullable(witnesses.get(bound));
  }

  /** Whether only some of the numbers within a rule's bounds are valid, such as primes. */
  boolean hasGaps(Rule.Reading rule) {
    return gapped.contains(generator().orElseThrow().outline().readings().indexOf(rule));
  }

  /** What a bound is of, in words that the problem's setter knows. */
  String subject(Bound bound) throws IOException {
    return names.of(
        bound,
        generator().orElseThrow().outline(),
        !tools.grammars().declared().isEmpty(),
        tools.grammars().inputs());
  }

  AuditResult.Limit describe(Bound bound, String newTest) throws IOException {
    Outline grammar = generator().orElseThrow().outline();
    Value farthest = reach.farthest().get(bound);
    boolean isDeclared = !tools.grammars().declared().isEmpty();
    String rule =
        isDeclared
            ? grammar.grammar().name() + ":" + bound.rule(grammar).origin().line()
            : "the validators";
    String limit =
        isDeclared
            ? bound.shown(grammar)
            : bound.shown(grammar, other -> Uncheck.apply(this::subject, other));
    return new AuditResult.Limit(
        subject(bound),
        rule,
        bound.greatest(),
        limit,
        farthest == null ? "" : farthest.shown(),
        reach.reached().contains(bound),
        newTest);
  }

  List<String> remarks() {
    return remarks;
  }
}
