package dev.assay.testdata.audit;

import static java.util.Objects.requireNonNull;

import dev.assay.grammar.make.GrammarGenerator;
import dev.assay.grammar.make.HardShape;
import dev.assay.model.Verdict;
import dev.assay.testdata.BadData;
import dev.assay.testdata.jury.CandidateProgram;
import dev.assay.testdata.jury.Jury;
import dev.assay.testdata.jury.ProgramRuns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the input that takes one program longest. Shapes are compared at a small size, by the
 * blocks of code that the program runs, which a busy machine does not change. Only the best are
 * then made at full size.
 */
final class SlowSearch {
  private static final int SMALL_SIZE = 3000;
  private static final int CHANGES_OF_SHAPE = 16;
  private static final int CHANGES_OF_VALUES = 40;
  private static final int AT_FULL_SIZE = 2;
  private static final int MOST_MILLIS = 500;

  /** A shorter time says more about the machine than about the input. */
  private static final int TELLING_MILLIS = 100;

  private final Jury jury;
  private final InputPool pool;
  private final GrammarGenerator grammar;
  private final CandidateProgram program;
  private final @Nullable CandidateProgram counting;
  private final Random random;

  private SlowSearch(
      Jury jury, InputPool pool, GrammarGenerator grammar, CandidateProgram program, long seed)
      throws IOException {
    this.jury = jury;
    this.pool = pool;
    this.grammar = grammar;
    this.program = program;
    counting = Instruments.countingBlocks(jury, program).orElse(null);
    random = new Random(seed);
  }

  /**
   * Gives each input that may be slower than the pool's to {@code found}, after adding it to the
   * pool.
   */
  static void run(
      Jury jury,
      InputPool pool,
      InputFormat format,
      CandidateProgram program,
      long seed,
      IOConsumer<NewInput> found)
      throws IOException {
    GrammarGenerator grammar = format.generator().orElse(null);
    if (grammar == null || grammar.outline().readings().isEmpty() || pool.hard().isEmpty()) {
      return;
    }
    SlowSearch search = new SlowSearch(jury, pool, grammar, program, seed);
    for (NewInput input :
        pool.hard().stream().allMatch(one -> one.test().isSmall())
            ? search.byValues()
            : search.byShapes()) {
      pool.addHard(input);
      found.accept(input);
    }
  }

  private long cost(NewInput input) throws IOException {
    if (counting == null) {
      return jury.runs().run(program, input.test()).cpuMillis();
    }
    ProgramRuns.Marks marks = jury.runs().marks(counting, input.test(), MOST_MILLIS);
    return marks.verdict() == Verdict.TLE
        ? Long.MAX_VALUE
        : marks.numbers().stream().mapToLong(Long::longValue).sum();
  }

  private List<NewInput> byShapes() throws IOException {
    Map<HardShape, Long> costs = new LinkedHashMap<>();
    Comparator<HardShape> dearestFirst =
        Comparator.comparingLong(shape -> -requireNonNull(costs.get(shape)));
    List<HardShape> known = counting == null ? List.of() : HardShape.allOf(grammar.outline());
    for (int i = 0; i < known.size() + (known.isEmpty() ? 0 : CHANGES_OF_SHAPE); i++) {
      HardShape shape =
          i < known.size()
              ? known.get(i)
              : Collections.min(costs.keySet(), dearestFirst).changed(grammar.outline(), random);
      Optional<NewInput> input = pool.shaped(shape, SMALL_SIZE);
      costs.put(shape, input.isPresent() ? cost(input.get()) : 0);
    }
    List<NewInput> best = new ArrayList<>();
    Set<Long> taken = new HashSet<>(Set.of(0L));
    for (HardShape shape :
        costs.keySet().stream()
            .sorted(dearestFirst)
            .filter(one -> taken.add(costs.get(one)))
            .limit(AT_FULL_SIZE)
            .toList()) {
      pool.shaped(shape, InputPool.FULL_SIZE).ifPresent(best::add);
    }
    return best;
  }

  /** Where even the largest inputs are small, their values are changed one by one. */
  private List<NewInput> byValues() throws IOException {
    NewInput best = pool.hard().get(0);
    long most = 0;
    for (NewInput input : pool.hard()) {
      best = cost(input) > most ? input : best;
      most = cost(best);
    }
    for (int i = 0;
        i < CHANGES_OF_VALUES
            && (counting == null
                ? most >= TELLING_MILLIS && i < CHANGES_OF_VALUES / 4
                : most < Long.MAX_VALUE);
        i++) {
      try {
        Optional<NewInput> changed = pool.admit(pool.changed(grammar, best, random));
        if (changed.isPresent() && cost(changed.get()) > most) {
          best =
              new NewInput(
                  "slowest-found",
                  "an input found by a search for what makes " + program.name + " slow",
                  changed.get().test(),
                  changed.get().traits());
          most = cost(best);
        }
      } catch (BadData noInput) {
        // This change breaks a rule of the grammar.
      }
    }
    return List.of(best);
  }
}
