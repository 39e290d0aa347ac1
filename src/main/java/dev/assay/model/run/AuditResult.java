package dev.assay.model.run;

import dev.assay.io.Data;
import dev.assay.io.Texts;
import dev.assay.model.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What an audit found out about a problem.
 *
 * @param unfinished the stages that there was no time for
 * @param inputs how many usable inputs it made
 * @param bugs the mutants, the programs that are not meant to be right, and the accepted ones that
 *     fail on something
 * @param remarks what was guessed or left unchecked
 */
public record AuditResult(
    String problem,
    List<String> unfinished,
    int inputs,
    List<Bug> bugs,
    List<CheckerFinding> checker,
    List<Limit> bounds,
    List<Timing> timings,
    List<NewTest> newTests,
    Catches catches,
    List<String> remarks) {
  /** What became of a program. */
  public enum Status {
    /** No test catches it, and it fails on a confirmed input. */
    HOLE,
    /**
     * It is accepted, and differs on a valid input from as many accepted programs as it agrees
     * with.
     */
    DISAGREEMENT,
    /** It is accepted, and stops of its own accord on an input that the validators accept. */
    REFUSAL,
    /** No test catches it, and it fails on an input that is not confirmed. */
    LEAD,
    /** It passes all tests, and no input was found that it fails on. */
    UNPROVEN,
    /** It passed the tests that there was time for. */
    UNFINISHED,
    CAUGHT,
    NOT_BUILT,
    /** Time ran out before its turn, or it is a mutant of a program that fails a test. */
    NOT_TRIED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A mutation made in a program; it may go on in further places. */
  public record Mutation(
      String kind, String file, int line, String before, String after, int places) {}

  /** An input and how a program fails on it. The texts may be cut short. */
  public record Proof(
      String input, String expected, String actual, Verdict verdict, String message) {}

  /**
   * A program as it is, or with a mutation.
   *
   * @param isAccepted it is the reference, or is filed as right
   * @param newTest the path without ending of a new input that it fails on, or empty
   * @param caughtBy the tests that it is known to fail
   * @param ranAll it was run on every test
   */
  public record Bug(
      String program,
      @Nullable Mutation mutation,
      boolean isAccepted,
      Status status,
      @Nullable Proof proof,
      String newTest,
      List<String> caughtBy,
      boolean ranAll,
      String note) {
    public String title() {
      return AuditResult.title(program, mutation);
    }

    /** What it is, as a heading. */
    public String finding() {
      return switch (status) {
        case HOLE -> isAccepted ? "Wrong accepted program" : "Hole";
        case DISAGREEMENT -> "Accepted programs disagree";
        case REFUSAL -> "An accepted program refuses what the validators accept";
        default -> "Lead";
      };
    }
  }

  public static String title(String program, @Nullable Mutation mutation) {
    return mutation == null
        ? program
        : "%s:%s: %s".formatted(program, mutation.line(), mutation.kind());
  }

  /**
   * A changed output that the checker accepts or fails on. The description goes on from "The
   * checker".
   */
  public record CheckerFinding(
      String name, boolean isFault, String description, Data input, Data answer, Data output) {
    /** That of its files, without ending. */
    public String path() {
      return (isFault ? "checker/" : "leads/checker-") + name;
    }
  }

  /**
   * The least or greatest that a value may be.
   *
   * @param seen how far the tests go
   * @param newTest the new test that reaches it, or empty
   */
  public record Limit(
      String subject,
      String rule,
      boolean greatest,
      String bound,
      String seen,
      boolean reached,
      String newTest) {
    public String side() {
      return greatest ? "greatest" : "least";
    }
  }

  /** The longest that an accepted program took on a new input, which {@code input} describes. */
  public record Timing(String program, long millis, int limitMillis, String input, String newTest) {
    public String describe() {
      return "%s of %s (%s%%)"
          .formatted(Texts.seconds(millis), Texts.seconds(limitMillis), 100 * millis / limitMillis);
    }
  }

  /** A test to add, or a lead, with why it was chosen. */
  public record NewTest(String name, Data input, Data answer, String reason, boolean isLead) {
    /** That of its files, without ending. */
    public String path() {
      return (isLead ? "leads/" : "") + name;
    }
  }

  /**
   * Which of the problem's tests matter.
   *
   * @param alone those that some bug fails and no other test catches
   * @param subset few that together catch all that any test catches; all, unless the bugs come from
   *     several programs
   */
  public record Catches(List<String> tests, List<String> alone, List<String> subset) {}

  public List<Bug> with(Status... statuses) {
    return bugs.stream()
        .filter(bug -> List.of(statuses).contains(bug.status()))
        .sorted(
            Comparator.<Bug, Boolean>comparing(bug -> !bug.isAccepted())
                .thenComparing(bug -> bug.mutation() != null))
        .toList();
  }

  public List<NewTest> confirmedTests() {
    return newTests.stream().filter(test -> !test.isLead()).toList();
  }

  public List<CheckerFinding> checkerFindings(boolean faults) {
    return checker.stream().filter(one -> one.isFault() == faults).toList();
  }

  /** The programs that show a fault of the problem. */
  public List<Bug> provenBugs() {
    return with(Status.HOLE, Status.DISAGREEMENT, Status.REFUSAL);
  }

  public int faults() {
    return provenBugs().size() + checkerFindings(true).size();
  }

  /** Says so if the audit is not complete, and is otherwise empty. */
  public String incompleteness() {
    return unfinished.isEmpty()
        ? ""
        : "The audit is not complete: time ran out at the step '"
            + unfinished.get(0)
            + "'"
            + (unfinished.size() > 1
                ? ", before " + Texts.count(unfinished.size() - 1, "later step")
                : "")
            + ". Run it again to go on from there.";
  }

  /** What was found, and what to do about it. */
  public String conclusion() {
    long wrongAccepted = with(Status.HOLE).stream().filter(Bug::isAccepted).count();
    long holes = with(Status.HOLE).size() - wrongAccepted;
    int leads = with(Status.LEAD).size() + checkerFindings(false).size();
    List<String> steps = new ArrayList<>();
    if (wrongAccepted > 0) {
      steps.add(
          "Mend "
              + Texts.count(wrongAccepted, "wrong accepted program")
              + ", or the validator if the input breaks the statement.");
    }
    if (!with(Status.DISAGREEMENT).isEmpty()) {
      steps.add(
          "Decide which of the accepted programs that disagree is wrong, or mend the validator if"
              + " the input breaks the statement.");
    }
    if (!with(Status.REFUSAL).isEmpty()) {
      steps.add(
          "Make the validator reject the input that an accepted program refuses, or mend the"
              + " program if the statement allows that input.");
    }
    if (!checkerFindings(true).isEmpty()) {
      steps.add("Mend " + Texts.count(checkerFindings(true).size(), "fault") + " of the checker.");
    }
    if (holes > 0) {
      steps.add(
          "The tests let "
              + Texts.count(holes, "wrong program")
              + " through, which the new tests catch.");
    }
    if (steps.isEmpty()) {
      steps.add(
          inputs == 0
              ? "No usable input was made, so nothing is proven; that needs more --seconds, a"
                  + " stricter 'grammar:' or a 'generator:'."
              : "No fault is proven.");
    }
    if (leads > 0) {
      steps.add("Look at " + Texts.count(leads, "lead") + ".");
    }
    return String.join(" ", steps);
  }

  /** Such as "12 mutants and 1 other program: 2 holes, 11 caught". */
  public String tally() {
    long mutants = bugs.stream().filter(bug -> bug.mutation() != null).count();
    StringJoiner counts = new StringJoiner(", ", ": ", "").setEmptyValue("");
    for (Status status : Status.values()) {
      long wrongAccepted =
          status == Status.HOLE ? with(status).stream().filter(Bug::isAccepted).count() : 0;
      if (wrongAccepted > 0) {
        counts.add(Texts.count(wrongAccepted, "wrong accepted program"));
      }
      long count = with(status).size() - wrongAccepted;
      if (count > 0) {
        counts.add(
            status.compareTo(Status.LEAD) <= 0
                ? Texts.count(count, status.label())
                : count + " " + status.label().replace('_', ' '));
      }
    }
    return Texts.count(mutants, "mutant")
        + " and "
        + Texts.count(bugs.size() - mutants, "other program")
        + counts;
  }

  public List<Limit> unreached() {
    return bounds.stream().filter(bound -> !bound.reached()).toList();
  }
}
