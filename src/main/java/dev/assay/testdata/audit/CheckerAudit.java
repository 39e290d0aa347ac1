package dev.assay.testdata.audit;

import dev.assay.io.Data;
import dev.assay.io.Texts;
import dev.assay.model.Points;
import dev.assay.model.Verdict;
import dev.assay.model.run.AuditResult;
import dev.assay.model.task.CheckerResult;
import dev.assay.testdata.InputTexts;
import dev.assay.testdata.jury.Jury;
import dev.assay.testdata.jury.TestInput;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;

/**
 * Gives a checker right outputs with changes. Another output may be right too, so a change that is
 * accepted is a fault only if no problem could mean it: it is absurd, and is accepted on every
 * test. The others are leads.
 */
final class CheckerAudit {
  private static final int MOST_TESTS = 6;
  private static final int LARGEST_BYTES = 1500;

  /**
   * So many large values in right outputs, all from their inputs, show that outputs must choose
   * among those.
   */
  private static final int TELLING_VALUES = 20;

  private final Jury jury;
  private final List<TestInput> answered;
  private final Queue<Trial> trials = new ConcurrentLinkedQueue<>();
  private final Set<Trial> isolated = ConcurrentHashMap.newKeySet();

  private record Trial(int number, TestInput test, OutputChange change, Response response) {}

  /** It is accepted if it earns what the right output does. */
  private record Response(Verdict verdict, boolean isAccepted, String message)
      implements Serializable {}

  /** The answers of these inputs are right outputs. */
  CheckerAudit(Jury jury, List<TestInput> answered) {
    this.jury = jury;
    this.answered = answered;
  }

  List<IORunnable> work() {
    List<TestInput> tests =
        answered.stream()
            .filter(
                test ->
                    test.size() <= LARGEST_BYTES
                        && test.answer().size() <= LARGEST_BYTES
                        && !Uncheck.get(() -> InputTexts.of(test.answer())).isBlank())
            .limit(MOST_TESTS)
            .toList();
    return IntStream.range(0, tests.size())
        .<IORunnable>mapToObj(number -> () -> probe(number, tests.get(number)))
        .toList();
  }

  private void probe(int number, TestInput test) throws IOException {
    String input = InputTexts.of(test.input());
    CheckerResult right = jury.tools().grader().check(test.test(), test.answer());
    List<Trial> own = new ArrayList<>();
    // Where the right output earns nothing, a wrong one gains nothing either.
    Points points = right.points();
    boolean counts = right.isAccepted() && (points == null || points.value() != 0);
    for (OutputChange change :
        counts
            ? OutputChange.allOf(input, InputTexts.of(test.answer()))
            : List.<OutputChange>of()) {
      own.add(new Trial(number, test, change, check(test, change.text(), right)));
    }
    for (Trial trial : own) {
      OutputChange change = trial.change();
      if (change.kind() == OutputChange.Kind.FROM_INPUT
          && trial.response().isAccepted()
          && !OutputChange.tokens(input).contains(change.value())) {
        boolean hasNeighbour = false;
        for (OutputChange next : OutputChange.allOf(input, change.text())) {
          hasNeighbour |=
              next.kind() == OutputChange.Kind.NEARBY
                  && next.place().equals(change.place())
                  && check(test, next.text(), right).isAccepted();
        }
        if (!hasNeighbour) {
          isolated.add(trial);
        }
      }
    }
    trials.addAll(own);
  }

  private Response check(TestInput test, String output, CheckerResult right) throws IOException {
    return jury.ledger()
        .recall(
            Response.class,
            () -> {
              CheckerResult result =
                  jury.tools().grader().check(test.test(), Data.ofLatin1(output));
              jury.tools().machine().throwIfCancelled();
              return new Response(
                  result.verdict(),
                  result.isAccepted() && Objects.equals(result.points(), right.points()),
                  Texts.cut(result.detail().message(), 1000));
            },
            "check",
            test.key(),
            output);
  }

  /** One for each kind of change, the faults first. */
  List<AuditResult.CheckerFinding> findings() throws IOException {
    List<Trial> all = trials.stream().sorted(Comparator.comparingInt(Trial::number)).toList();
    List<AuditResult.CheckerFinding> found = new ArrayList<>();
    all.stream()
        .filter(one -> one.response().verdict() == Verdict.JE)
        .findFirst()
        .ifPresent(
            one ->
                found.add(
                    finding(
                        one,
                        "crash",
                        true,
                        "fails on a wrong output: " + Texts.oneLine(one.response().message()))));
    boolean choosesFromInput = choosesFromInput();
    for (OutputChange.Kind kind : OutputChange.Kind.values()) {
      List<Trial> accepted =
          all.stream()
              .filter(one -> one.change().kind() == kind && one.response().isAccepted())
              .toList();
      Optional<Trial> fault =
          accepted.stream()
              .filter(one -> (choosesFromInput && isolated.contains(one)) || isFault(one, all))
              .findFirst();
      fault
          .or(() -> accepted.stream().findFirst())
          .ifPresent(
              one -> {
                OutputChange change = one.change();
                String what =
                    fault.isPresent() && kind == OutputChange.Kind.FROM_INPUT
                        ? change.value()
                            + ", though it is not in the input, where right outputs take all their"
                            + " values from,"
                        : kind == OutputChange.Kind.ABSURD && fault.isEmpty()
                            ? change.value()
                            : kind.text;
                found.add(
                    finding(
                        one,
                        kind.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                        fault.isPresent(),
                        "accepts "
                            + what
                            + (change.place().isEmpty() ? "" : " for " + change.place())));
              });
    }
    found.sort(Comparator.comparing(one -> !one.isFault()));
    return found;
  }

  private static boolean isFault(Trial trial, List<Trial> all) {
    OutputChange change = trial.change();
    return switch (change.kind()) {
      case NOT_A_NUMBER -> true;
      case PADDED, ABSURD -> isAlwaysAccepted(change.kind(), change.place(), all);
      // A list without a count may be right without its last line.
      case CUT ->
          isAlwaysAccepted(change.kind(), "", all)
              && (isAlwaysAccepted(OutputChange.Kind.HALVED, "", all)
                  || change.text().lines().count()
                      == Uncheck.get(() -> InputTexts.of(trial.test().answer()))
                          .strip()
                          .lines()
                          .count());
      default -> false;
    };
  }

  private static boolean isAlwaysAccepted(OutputChange.Kind kind, String place, List<Trial> all) {
    List<Trial> alike =
        all.stream()
            .filter(one -> one.change().kind() == kind && one.change().place().equals(place))
            .toList();
    return alike.stream().map(Trial::number).distinct().count() > 1
        && alike.stream().allMatch(one -> one.response().isAccepted());
  }

  private boolean choosesFromInput() throws IOException {
    Set<String> large = new HashSet<>();
    for (TestInput test : answered) {
      List<String> printed = OutputChange.tokens(InputTexts.of(test.answer()));
      if (!new HashSet<>(OutputChange.tokens(InputTexts.of(test.input()))).containsAll(printed)) {
        return false;
      }
      printed.stream().filter(value -> value.length() > 3).forEach(large::add);
    }
    return large.size() >= TELLING_VALUES;
  }

  private static AuditResult.CheckerFinding finding(
      Trial trial, String name, boolean isFault, String description) {
    return new AuditResult.CheckerFinding(
        name,
        isFault,
        description,
        trial.test().input(),
        trial.test().answer(),
        Data.ofLatin1(trial.change().text()));
  }
}
