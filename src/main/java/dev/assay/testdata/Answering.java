package dev.assay.testdata;

import dev.assay.judge.Contest;
import dev.assay.judge.Entrant;
import dev.assay.judge.SplitTest;
import dev.assay.model.Data;
import dev.assay.model.Detail;
import dev.assay.model.Drafts;
import dev.assay.model.Folders;
import dev.assay.model.Outcome;
import dev.assay.model.Result;
import dev.assay.model.Slice;
import dev.assay.model.Submission;
import dev.assay.model.Task;
import dev.assay.model.TestFile;
import dev.assay.model.TestResult;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Brings a problem's answers in line with its reference solver. Any thread may call it. */
public final class Answering {
  private static final int SHOWN = 5;

  private final Workshop workshop;
  private final Drafts drafts;
  private final Contest contest;
  private final Entrant reference;

  /** What became of a test's answer. */
  public enum State {
    RIGHT,
    WRITTEN,
    DIFFERS,
    REWRITTEN,
    FAILED
  }

  /** One test's state, with the lines that explain it. */
  public record Answered(State state, List<String> lines) {}

  public Answering(Workshop workshop, Drafts drafts) throws IOException {
    this.workshop = workshop;
    this.drafts = drafts;
    contest = workshop.contest();
    reference = Entrant.load(workshop.problem(), workshop.reference(), workshop::loader);
    if (reference.submission().code() instanceof Submission.Source source) {
      workshop.build(source.program());
    }
  }

  public Answered answer(TestFile file, boolean rewrite) throws IOException {
    Contest.Test test =
        contest.prepare(file, new SplitTest.Needs(true, workshop.isBuiltIn(), false));
    SplitTest bare =
        file.answer() == null || test.split().isUsable()
            ? test.split()
            : workshop.whole(new TestFile(file.name(), file.input(), null, file.settings()));
    Slice whole = bare.whole();
    Path existing = file.answer();
    if (whole == null) {
      return new Answered(State.FAILED, List.of(Folders.shown(file.input()) + ": " + bare.fault()));
    }
    List<String> lines = existing == null ? new ArrayList<>() : differences(test, existing);
    if (existing != null && (lines.isEmpty() || !rewrite)) {
      return new Answered(lines.isEmpty() ? State.RIGHT : State.DIFFERS, lines);
    }
    Path made = Files.createTempFile(workshop.temp(), "answer", "");
    try {
      workshop.validate(workshop.data(whole.input()), file.settings());
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(made))) {
        workshop.answer(workshop.data(whole.input()), file.settings(), out);
      }
      Path target = existing == null ? workshop.answerPath(file.input()) : existing;
      drafts.add(target, Data.of(made));
      lines.add((existing == null ? "wrote " : "rewrote ") + Folders.shown(target));
      return new Answered(existing == null ? State.WRITTEN : State.REWRITTEN, lines);
    } catch (Workshop.BadData e) {
      return new Answered(
          State.FAILED, List.of(Folders.shown(file.input()) + ": " + e.getMessage()));
    } finally {
      Files.delete(made);
    }
  }

  /** An answer differs exactly where a run would fail the reference. */
  private List<String> differences(Contest.Test test, Path answer) throws IOException {
    List<TestResult.Part> parts = new ArrayList<>();
    for (Task task : contest.tasks(reference, Outcome.BUILT, test)) {
      Result result = workshop.judge().run(task);
      parts.add(new TestResult.Part(0, result.outcome(), false, result::log));
    }
    TestResult result = TestResult.of(contest.describe(0, test), parts);
    List<String> lines = new ArrayList<>();
    for (TestResult.Failure failure : result.failures(SHOWN)) {
      Detail detail = failure.detail();
      lines.add(
          Folders.shown(answer)
              + ": case "
              + failure.number()
              + (failure.verdict() == Verdict.WA
                  ? " would change from '" + detail.expected() + "' to '" + detail.actual() + "'"
                  : ": " + detail.message()));
    }
    long more = result.outcome().cases() - result.outcome().passed() - lines.size();
    if (more > 0 || (test.split().isUsable() && !test.split().fault().isEmpty())) {
      lines.add(
          Folders.shown(answer)
              + ": "
              + Texts.join(
                  more > 0 ? "and " + Texts.count(more, "more case") : "", test.split().fault()));
    }
    return lines;
  }
}
