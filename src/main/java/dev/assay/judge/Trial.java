package dev.assay.judge;

import dev.assay.compare.Comparisons;
import dev.assay.compare.IcpcChecker;
import dev.assay.compare.Ruling;
import dev.assay.compare.TestlibChecker;
import dev.assay.language.Built;
import dev.assay.model.AssayException;
import dev.assay.model.Content;
import dev.assay.model.Data;
import dev.assay.model.Detail;
import dev.assay.model.Limits;
import dev.assay.model.Program;
import dev.assay.model.Protocol;
import dev.assay.model.Result;
import dev.assay.model.Task;
import dev.assay.model.Texts;
import dev.assay.model.Usage;
import dev.assay.model.Verdict;
import dev.assay.sandbox.Facts;
import dev.assay.sandbox.Invocation;
import dev.assay.sandbox.Sandbox;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs one program under one task's settings, as often as asked, and has its outputs judged. */
public final class Trial {
  /** In a dialogue the program also waits for the checker. */
  private static final int DIALOGUE_SLACK_MILLIS = 2000;

  private final Sandbox sandbox;
  private final Limits limits;
  private final Task.Setup setup;
  private final Built.Ready program;
  private final List<Built.Ready> checkers;
  private final Invocation invocation;
  private @Nullable Usage usage;
  private boolean close;

  Trial(
      Sandbox sandbox,
      Limits limits,
      Task.Setup setup,
      Built.Ready program,
      List<Built.Ready> checkers,
      Content.Source contents)
      throws IOException {
    this.sandbox = sandbox;
    this.limits = limits;
    this.setup = setup;
    this.program = program;
    this.checkers = checkers;
    Map<String, Data> files = new TreeMap<>();
    for (Program.File file : setup.files()) {
      files.put("work/" + file.name(), contents.data(file.content()));
    }
    invocation = program.invocation(limits).withArgs(setup.args()).withFiles(files, "");
  }

  /** The result of a tally, with what all runs so far used. */
  Result result(Tally tally, Ruling whole) {
    return tally.result(whole, usage, close);
  }

  /** Runs the program, twice if the first run's verdict is in doubt. */
  public Facts run(Data input) throws IOException {
    Facts facts = runOnce(input);
    if (Endings.deservesSecondRun(facts, limits)) {
      close |= Endings.isClose(facts, limits);
      facts.close();
      facts = runOnce(input);
      close |= facts.exitedWith(0);
    }
    return measured(facts);
  }

  private Facts runOnce(Data input) throws IOException {
    Facts facts = sandbox.run(invocation.withInput(input));
    if (facts.tripped() == Facts.Tripped.CANCELLED) {
      throw AssayException.grader("the sandbox was closed");
    }
    return facts;
  }

  private Facts measured(Facts facts) {
    usage = Usage.peak(usage, facts.usage());
    close |= Endings.isClose(facts, limits);
    return facts;
  }

  boolean hasChecker() {
    return !checkers.isEmpty();
  }

  Ruling ending(Facts facts) {
    return Endings.of(facts, limits, program);
  }

  /** Runs the program on one input, through all passes, and judges it. */
  public Ruling test(Data input, Data answer) throws IOException {
    Task.Checker checker = setup.checker();
    if (checker != null && (checker.protocol() == Protocol.INTERACTIVE || checker.passes() > 1)) {
      return passes(checker, input, answer);
    }
    try (Facts facts = run(input)) {
      Ruling ending = ending(facts);
      return illustrated(
          ending.verdict() == Verdict.AC ? check(input, answer, facts.output()) : ending,
          answer,
          facts.output());
    }
  }

  /** Adds the two outputs to a failure that names no values of its own. */
  static Ruling illustrated(Ruling ruling, Data answer, Data output) throws IOException {
    Detail detail = ruling.detail();
    if (ruling.verdict() == Verdict.AC
        || !detail.expected().isEmpty()
        || !detail.actual().isEmpty()) {
      return ruling;
    }
    return new Ruling(
        ruling.verdict(),
        new Detail(
            answer.excerpt(Texts.VALUE_LENGTH),
            output.excerpt(Texts.VALUE_LENGTH),
            detail.message(),
            "",
            ""),
        ruling.points());
  }

  /** Judges an output that is already there. */
  Ruling check(Data input, Data answer, Data output) throws IOException {
    Task.Checker checker = setup.checker();
    if (checker == null) {
      return Comparisons.compare(setup.comparison(), answer, output);
    }
    Ruling ruling = Ruling.ACCEPTED;
    for (Built.Ready one : checkers) {
      Ruling next;
      if (checker.protocol() == Protocol.TESTLIB) {
        try (Facts facts =
            sandbox.run(
                TestlibChecker.invocation(
                    one.invocation(checker.limits()), input, output, answer))) {
          next = TestlibChecker.ruling(facts, one.threw(facts), checker.fullPoints());
        }
      } else {
        IcpcChecker validator =
            new IcpcChecker(one.invocation(checker.limits()), checker.args(), answer);
        try (Facts facts = sandbox.run(validator.invocation(input).withInput(output))) {
          next = validator.ruling(facts);
        }
        next = validator.nextInput() == null ? next : tooManyPasses(1);
      }
      if (next.verdict() != Verdict.AC) {
        return next;
      }
      ruling = ruling.points() == null ? next : ruling;
    }
    return ruling;
  }

  private static Ruling tooManyPasses(int allowed) {
    return Ruling.of(
        Verdict.JE,
        "the checker asked for pass " + (allowed + 1) + ", but the problem allows " + allowed);
  }

  private Ruling passes(Task.Checker checker, Data firstInput, Data answer) throws IOException {
    IcpcChecker validator =
        new IcpcChecker(checkers.get(0).invocation(checker.limits()), checker.args(), answer);
    List<Closeable> open = new ArrayList<>();
    try {
      Data input = firstInput;
      for (int pass = 1; pass <= checker.passes(); pass++) {
        Ruling ruling =
            checker.protocol() == Protocol.INTERACTIVE
                ? dialogue(validator, input, open)
                : pass(validator, input, open);
        Data next = validator.nextInput();
        if (ruling.verdict() != Verdict.AC || next == null) {
          return ruling;
        }
        input = next;
      }
      return tooManyPasses(checker.passes());
    } finally {
      for (Closeable facts : open) {
        facts.close();
      }
    }
  }

  private Ruling pass(IcpcChecker validator, Data input, List<Closeable> open) throws IOException {
    try (Facts facts = run(input)) {
      Ruling ending = ending(facts);
      if (ending.verdict() != Verdict.AC) {
        return ending;
      }
      Facts judged = sandbox.run(validator.invocation(input).withInput(facts.output()));
      open.add(judged);
      return validator.ruling(judged);
    }
  }

  private Ruling dialogue(IcpcChecker validator, Data input, List<Closeable> open)
      throws IOException {
    Invocation ours =
        invocation.withBounds(
            invocation
                .bounds()
                .withWall(2 * invocation.bounds().wallMillis() + DIALOGUE_SLACK_MILLIS));
    Invocation theirs = validator.invocation(input);
    theirs =
        theirs.withBounds(
            theirs.bounds().withWall(ours.bounds().wallMillis() + theirs.bounds().wallMillis()));
    Sandbox.Dialogue talk = sandbox.converse(ours, theirs, facts -> !IcpcChecker.accepts(facts));
    if (Endings.deservesSecondRun(talk.program(), limits)) {
      close |= Endings.isClose(talk.program(), limits);
      talk.close();
      talk = sandbox.converse(ours, theirs, facts -> !IcpcChecker.accepts(facts));
      close |= talk.program().exitedWith(0);
    }
    open.add(talk);
    Facts facts = measured(talk.program());
    Ruling judged = validator.ruling(talk.partner());
    Ruling ending = ending(facts);
    if (facts.tripped() == Facts.Tripped.WALL
        && talk.partner().usage().cpuMillis() > facts.usage().wallMillis() / 2) {
      return Ruling.of(
          Verdict.JE,
          "the checker kept the program waiting: it used "
              + Texts.seconds(talk.partner().usage().cpuMillis()));
    }
    // Once the checker has rejected, the program's crash on the closed pipe is not the reason.
    boolean rejectedFirst =
        judged.verdict() == Verdict.WA
            && talk.partner().endMicros() <= facts.endMicros()
            && facts.usage().cpuMillis() <= limits.cpuMillis();
    return judged.verdict() == Verdict.JE || rejectedFirst || ending.verdict() == Verdict.AC
        ? judged
        : ending;
  }
}
