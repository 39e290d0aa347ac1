package dev.assay.report.gradebook;

import static java.util.Objects.requireNonNull;

import dev.assay.io.AssayException;
import dev.assay.io.NaturalOrder;
import dev.assay.io.Texts;
import dev.assay.model.Grade;
import dev.assay.model.GradedSubmission;
import dev.assay.model.RunView;
import dev.assay.model.Verdict;
import dev.assay.report.Scoreboard;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A contestant's grade as a gradebook needs it.
 *
 * @param id the course system's name, a colon and its id; or empty
 * @param score null if the cell must stay blank, for the given reason
 */
record ContestantGrade(
    String name, String id, @Nullable Double score, double outOf, String reason) {
  /** The grades in the given problems, added up. */
  static List<ContestantGrade> of(RunView run, List<String> problems) {
    double outOf = 0;
    for (String problem : problems) {
      outOf +=
          run.submissions().stream()
              .filter(one -> one.problem().equals(problem))
              .flatMap(one -> Stream.ofNullable(one.grade().maxScore()))
              .findFirst()
              .orElseThrow(
                  () ->
                      AssayException.usage(
                          problem + " has no maximum score, so its scores cannot be made grades"));
    }
    List<ContestantGrade> marks = new ArrayList<>();
    Map<String, List<GradedSubmission>> faults =
        run.submissions().stream()
            .filter(one -> one.grade().verdict() == Verdict.JE && problems.contains(one.problem()))
            .collect(Collectors.groupingBy(one -> one.author().name()));
    for (Scoreboard.Row row : Scoreboard.of(run).rows()) {
      List<GradedSubmission> counted =
          problems.stream().flatMap(problem -> Stream.ofNullable(row.best().get(problem))).toList();
      if (!counted.isEmpty()) {
        Optional<GradedSubmission> unscored =
            Stream.concat(
                    faults.getOrDefault(row.contestant(), List.of()).stream(),
                    counted.stream().filter(one -> one.grade().score() == null))
                .findFirst();
        Double sum =
            unscored.isPresent()
                ? null
                : counted.stream().mapToDouble(one -> requireNonNull(one.grade().score())).sum();
        String reason = unscored.map(one -> reason(one.grade())).orElse("");
        marks.add(
            new ContestantGrade(
                row.contestant(), counted.get(0).author().id(), sum, outOf, reason));
      }
    }
    marks.sort(Comparator.comparing(ContestantGrade::name, NaturalOrder::compare));
    return marks;
  }

  private static String reason(Grade grade) {
    return grade.verdict() + ", " + Texts.cut(Texts.firstLine(grade.message()), 120);
  }

  /** The id that a system knows the contestant by, or nothing. */
  String idIn(String system) {
    return id.startsWith(system + ":") ? id.substring(system.length() + 1) : "";
  }

  /** The score on another scale, with two decimals; empty if there is none. */
  String scaledTo(double maximum) {
    return score == null
        ? ""
        : BigDecimal.valueOf(outOf == 0 ? 0 : score / outOf * maximum)
            .setScale(6, RoundingMode.HALF_UP)
            .setScale(2, RoundingMode.HALF_UP)
            .toPlainString();
  }
}
