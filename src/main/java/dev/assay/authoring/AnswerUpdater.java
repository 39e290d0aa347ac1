package dev.assay.authoring;

import dev.assay.format.OddBytes;
import dev.assay.io.AtomicFiles;
import dev.assay.io.Data;
import dev.assay.io.Folders;
import dev.assay.io.Spool;
import dev.assay.io.Texts;
import dev.assay.judge.LoadedSubmission;
import dev.assay.judge.PreparedProblem;
import dev.assay.judge.split.SlicedInput;
import dev.assay.model.FailureDetail;
import dev.assay.model.ResultSummary;
import dev.assay.model.Slice;
import dev.assay.model.Submission;
import dev.assay.model.Task;
import dev.assay.model.TaskResult;
import dev.assay.model.TestFile;
import dev.assay.model.TestResult;
import dev.assay.model.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Brings a problem's answers in line with its reference solver. Any thread may call it. */
public final class AnswerUpdater {
  private static final int SHOWN = 5;

  private final ProblemTools tools;
  private final AtomicFiles drafts;
  private final PreparedProblem prepared;
  private final LoadedSubmission reference;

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

  public AnswerUpdater(ProblemTools tools, AtomicFiles drafts) throws IOException {
    this.tools = tools;
    this.drafts = drafts;
    prepared = new PreparedProblem(tools.problem(), false, tools.grader());
    reference =
        LoadedSubmission.load(tools.problem(), tools.reference().submission(), tools.grader());
    if (reference.submission().code() instanceof Submission.Source source) {
      tools.build(source.program());
    }
  }

  public Answered answer(TestFile file, boolean rewrite) throws IOException {
    PreparedProblem.Test test =
        prepared.prepare(file, new SlicedInput.Needs(true, reference.isBuiltInSolver(), false));
    SlicedInput bare =
        file.answer() == null || test.split().isUsable()
            ? test.split()
            : tools.whole(new TestFile(file.name(), file.input(), null, file.settings()));
    Slice whole = bare.whole();
    Path existing = file.answer();
    if (whole == null) {
      return new Answered(State.FAILED, List.of(Folders.shown(file.input()) + ": " + bare.fault()));
    }
    List<String> lines = existing == null ? new ArrayList<>() : differences(test, existing);
    if (existing != null && (lines.isEmpty() || !rewrite)) {
      return new Answered(lines.isEmpty() ? State.RIGHT : State.DIFFERS, lines);
    }
    Data input = tools.data(whole.input());
    try {
      tools.validator().validate(input, file.settings());
      Path target = existing == null ? tools.answerPath(file.input()) : existing;
      try (Spool made =
          Spool.of(
              tools.grader().temp(),
              out -> tools.reference().answer(input, file.settings(), out))) {
        drafts.add(target, made.data());
      }
      lines.add((existing == null ? "wrote " : "rewrote ") + Folders.shown(target));
      return new Answered(existing == null ? State.WRITTEN : State.REWRITTEN, lines);
    } catch (BadData e) {
      return new Answered(
          State.FAILED, List.of(Folders.shown(file.input()) + ": " + e.getMessage()));
    }
  }

  /** An answer differs exactly where a run would fail the reference. */
  private List<String> differences(PreparedProblem.Test test, Path answer) throws IOException {
    List<TestResult.Part> parts = new ArrayList<>();
    for (Task task : prepared.tasks(reference, ResultSummary.BUILT, test)) {
      TaskResult result = tools.grader().judge().run(task);
      parts.add(new TestResult.Part(0, result.summary(), false, result::log));
    }
    TestResult result = TestResult.of(prepared.describe(0, test), parts);
    List<String> lines = new ArrayList<>();
    List<TestResult.Failure> failures = result.failures(SHOWN);
    for (TestResult.Failure failure : failures) {
      FailureDetail detail = failure.detail();
      String what =
          failure.verdict() == Verdict.WA
              ? " would change from '" + detail.expected() + "' to '" + detail.actual() + "'"
              : ": " + detail.message();
      lines.add(Folders.shown(answer) + ": case " + failure.number() + what);
    }
    Slice whole = test.split().whole();
    String remark =
        lines.isEmpty() || whole == null
            ? ""
            : OddBytes.remarkOnNuls("input", tools.data(whole.input()));
    if (!remark.isEmpty()) {
      lines.add(Folders.shown(test.file().input()) + ": " + remark);
    }
    long more = result.summary().cases() - result.summary().passed() - failures.size();
    if (more > 0 || (test.split().isUsable() && !test.split().fault().isEmpty())) {
      String rest = more > 0 ? "and " + Texts.count(more, "more case") : "";
      lines.add(Folders.shown(answer) + ": " + Texts.join(rest, test.split().fault()));
    }
    return lines;
  }
}
