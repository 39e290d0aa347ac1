package dev.assay.testdata;

import static java.util.Objects.requireNonNull;

import dev.assay.cases.split.LocalContents;
import dev.assay.cases.split.SlicedInput;
import dev.assay.cases.split.TestSplitter;
import dev.assay.grammar.Grammar;
import dev.assay.grammar.infer.Inference;
import dev.assay.grammar.make.GrammarGenerator;
import dev.assay.grammar.tree.Outline;
import dev.assay.io.AssayException;
import dev.assay.io.Data;
import dev.assay.io.Folders;
import dev.assay.io.Lazy;
import dev.assay.model.format.CaseReader;
import dev.assay.model.problem.Problem;
import dev.assay.model.problem.ProgramSource;
import dev.assay.model.problem.TestFile;
import dev.assay.model.task.Content;
import dev.assay.model.task.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The grammars of one problem's inputs: those that it declares, and the one that its tests show.
 */
public final class ProblemGrammars {
  private final Problem problem;
  private final List<TestFile> tests;
  private final LocalContents contents;
  private final Lazy<List<Grammar>> declared = new Lazy<>(this::parseDeclared);
  private final IdentityHashMap<Grammar, GrammarGenerator> generators = new IdentityHashMap<>();
  private @Nullable List<Data> inputs;
  private @Nullable Inference inferred;

  /** The tests are those to learn from, which may be one group's. */
  public ProblemGrammars(Problem problem, List<TestFile> tests, LocalContents contents) {
    this.problem = problem;
    this.tests = tests;
    this.contents = contents;
  }

  /** The setting {@code grammar} first, and then a package's Checktestdata validators. */
  public List<Grammar> declared() {
    return declared.get();
  }

  private List<Grammar> parseDeclared() {
    return problem.grammars().stream()
        .map(script -> Grammar.parse(Folders.shown(script.path()), text(script)))
        .toList();
  }

  /** The scripts of the declared grammars, which need not be parsed to be compared. */
  List<String> declaredTexts() {
    return problem.grammars().stream().map(ProblemGrammars::text).toList();
  }

  private static String text(ProgramSource script) {
    return ProgramSource.expand(Grammar.textOf(script.path()), script.constants());
  }

  /** The grammar that the tests show. There must be a test. */
  public synchronized Inference inferred() throws IOException {
    if (inferred == null) {
      inferred = Inference.of(inputs());
    }
    return inferred;
  }

  /** The tests' inputs as programs get them, without those that cannot be read. */
  public synchronized List<Data> inputs() throws IOException {
    if (problem.isUnitTested()) {
      throw AssayException.usage(problem.name() + " is made of unit tests, so it has no inputs");
    } else if (inputs == null) {
      List<Data> all = new ArrayList<>();
      for (TestFile test : tests) {
        for (Content input : inputsOf(test)) {
          all.add(contents.data(input));
        }
      }
      inputs = List.copyOf(all);
    }
    return inputs;
  }

  /** What programs get as input from a test: its file, or each of its blocks. */
  List<Content> inputsOf(TestFile test) throws IOException {
    Slice whole = new TestSplitter(problem, contents).split(test, SlicedInput.Needs.WHOLE).whole();
    if (whole == null || !test.hasInput()) {
      return List.of();
    } else if (!(test.place() instanceof TestFile.InBlocks)) {
      return List.of(whole.input());
    }
    List<Content> blocks = new ArrayList<>();
    try (CaseReader reader = whole.format().readFile(contents.data(whole.input()))) {
      while (reader.next()) {
        blocks.add(contents.keep(reader.copy()));
      }
    }
    return blocks;
  }

  /** What writes inputs of a grammar, with values like the tests'. */
  public GrammarGenerator generator(Grammar grammar) throws IOException {
    synchronized (generators) {
      if (!generators.containsKey(grammar)) {
        generators.put(grammar, new GrammarGenerator(new Outline(grammar), inputs()));
      }
      return requireNonNull(generators.get(grammar));
    }
  }
}
