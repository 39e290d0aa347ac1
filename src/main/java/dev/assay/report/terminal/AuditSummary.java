package dev.assay.report.terminal;

import static java.util.Objects.requireNonNull;

import dev.assay.io.Texts;
import dev.assay.model.run.AuditResult;
import java.util.List;
import java.util.function.Consumer;

/** What the terminal shows after an audit. */
public record AuditSummary(Terminal terminal, AuditResult result) {
  private static final int MOST_LISTED = 10;
  private static final int LINE_LENGTH = 240;

  public void print() {
    if (!result.unfinished().isEmpty()) {
      terminal.print(result.problem() + ": " + result.incompleteness());
    }
    list(result.provenBugs(), this::printBug);
    result
        .checkerFindings(true)
        .forEach(
            one ->
                printLine(
                    "Fault: the checker " + one.description() + "; see " + one.path() + ".out"));
    printBounds();
    // Where all are far from the limit, the nearest says enough.
    long longest = result.timings().stream().mapToLong(AuditResult.Timing::millis).max().orElse(0);
    List<AuditResult.Timing> near =
        result.timings().stream().filter(one -> 10 * one.millis() >= one.limitMillis()).toList();
    list(
        near.isEmpty()
            ? result.timings().stream().filter(one -> one.millis() == longest).limit(1).toList()
            : near,
        one ->
            printLine(
                "Slowest: %s takes %s on %s"
                    .formatted(
                        one.program(),
                        one.describe(),
                        one.newTest().isEmpty() ? one.input() : one.newTest() + ".in")));
    list(
        result.with(AuditResult.Status.LEAD).stream()
            .filter(bug -> bug.mutation() == null)
            .toList(),
        this::printBug);
    result
        .checkerFindings(false)
        .forEach(
            one ->
                printLine(
                    "Lead: the checker " + one.description() + "; see " + one.path() + ".out"));
    result.remarks().forEach(terminal::print);
    terminal.print(result.problem() + ": " + result.tally() + ". " + result.conclusion());
  }

  private <T> void list(List<T> items, Consumer<T> printer) {
    terminal.printSome(items, MOST_LISTED, printer, "the reports");
  }

  private void printBug(AuditResult.Bug hole) {
    terminal.print(
        hole.finding()
            + ": "
            + hole.title()
            + (hole.newTest().isEmpty()
                ? ""
                : (hole.status() == AuditResult.Status.DISAGREEMENT
                        ? " differs on "
                        : "; it fails ")
                    + hole.newTest()
                    + ".in"));
    AuditResult.Mutation mutation = hole.mutation();
    if (mutation != null) {
      printLine("  - " + mutation.before());
      printLine(
          "  + "
              + mutation.after()
              + (mutation.places() > 1 ? "  (and likewise in other lines)" : ""));
    }
    printProof(requireNonNull(hole.proof()));
    if (hole.status() != AuditResult.Status.HOLE) {
      printLine("  " + hole.note());
    }
  }

  private void printProof(AuditResult.Proof proof) {
    printLine("  input: " + proof.input());
    printLine("  " + proof.verdict() + ": " + proof.message());
  }

  private void printBounds() {
    list(
        result.unreached(),
        bound ->
            printLine(
                "Not reached: the %s of %s is %s, and the tests %s; %s"
                    .formatted(
                        bound.side(),
                        bound.subject(),
                        bound.bound(),
                        bound.seen().isEmpty()
                            ? "have none"
                            : (bound.greatest() ? "go to " : "go down to ") + bound.seen(),
                        bound.newTest().isEmpty()
                            ? "no new test reaches it"
                            : bound.newTest() + ".in reaches it")));
    if (!result.bounds().isEmpty()) {
      int reached = result.bounds().size() - result.unreached().size();
      terminal.print(
          "The tests reach %s of %s."
              .formatted(reached, Texts.count(result.bounds().size(), "bound")));
    }
  }

  private void printLine(String text) {
    String indent = text.startsWith(" ") ? "  " : "";
    terminal.print(indent + Texts.cut(Texts.oneLine(text), LINE_LENGTH));
  }
}
