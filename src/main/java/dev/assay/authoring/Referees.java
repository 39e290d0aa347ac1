package dev.assay.authoring;

import dev.assay.model.ProgramSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The programs that another is held against.
 *
 * @param witness a second right program, as accepted programs are often wrong on inputs at the very
 *     edge of what is valid
 */
public record Referees(ReferenceSolver reference, Optional<ReferenceSolver> witness) {

  /** Chooses without building anything. A program is held against itself only if it is alone. */
  static Referees planned(ProblemTools tools, ProgramSource program) {
    return of(candidates(tools, program));
  }

  /**
   * Builds them and the validators side by side. An accepted program that does not build is passed
   * over.
   */
  static Referees built(ProblemTools tools, ProgramSource program) throws IOException {
    return built(tools, candidates(tools, program));
  }

  /** Those for programs other than the problem's own. */
  public static Referees built(ProblemTools tools) throws IOException {
    return built(tools, ReferenceSolver.ranked(tools));
  }

  private static Referees built(ProblemTools tools, List<ReferenceSolver> candidates)
      throws IOException {
    List<ReferenceSolver> all = new ArrayList<>(candidates);
    List<ProgramSource> sources = new ArrayList<>(tools.validator().programs());
    all.stream().limit(2).forEach(one -> one.source().ifPresent(sources::add));
    sources.forEach(tools::buildAhead);
    while (all.size() > 1
        && !all.get(0).isDeclared()
        && !tools.builds(all.get(0).source().orElseThrow())) {
      all.remove(0);
    }
    for (ProgramSource source :
        Stream.concat(all.get(0).source().stream(), tools.validator().programs().stream())
            .toList()) {
      tools.build(source);
    }
    return of(all);
  }

  private static List<ReferenceSolver> candidates(ProblemTools tools, ProgramSource program) {
    List<ReferenceSolver> all = ReferenceSolver.ranked(tools);
    List<ReferenceSolver> others =
        all.stream()
            .filter(
                one ->
                    one.source().filter(source -> source.path().equals(program.path())).isEmpty())
            .toList();
    return others.isEmpty() ? all : others;
  }

  /** A declared solver has the last word. */
  private static Referees of(List<ReferenceSolver> ranked) {
    ReferenceSolver first = ranked.get(0);
    return new Referees(
        first, first.isDeclared() ? Optional.empty() : ranked.stream().skip(1).findFirst());
  }

  Stream<ProgramSource> sources() {
    return Stream.concat(Stream.of(reference), witness.stream())
        .flatMap(one -> one.source().stream());
  }
}
