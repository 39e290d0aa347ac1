package dev.assay.judge;

import dev.assay.compare.Ruling;
import dev.assay.language.Builder;
import dev.assay.language.Built;
import dev.assay.language.Toolchains;
import dev.assay.model.Bytes;
import dev.assay.model.CaseLog;
import dev.assay.model.Content;
import dev.assay.model.Data;
import dev.assay.model.Detail;
import dev.assay.model.Fingerprint;
import dev.assay.model.Format;
import dev.assay.model.Limits;
import dev.assay.model.Result;
import dev.assay.model.Slice;
import dev.assay.model.Task;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.sandbox.Jail;
import dev.assay.sandbox.Sandbox;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries out tasks, the same way on a worker as in a local run. Any number of threads may call it.
 */
public final class Judge implements Closeable {
  private final Sandbox sandbox;
  private final Toolchains toolchains;
  private final Builder builder;
  private final Fingerprint keys =
      new Fingerprint(Set.of(Task.Build.class, Slice.class, Task.Setup.class));
  private final Content.Source contents;

  public Judge(Jail jail, Toolchains toolchains, Content.Source contents, boolean reuseBuilds) {
    this.toolchains = toolchains;
    this.contents = contents;
    sandbox = new Sandbox(jail);
    builder = new Builder(sandbox, toolchains, contents, Engine.fingerprint(), reuseBuilds);
  }

  public Sandbox sandbox() {
    return sandbox;
  }

  public Builder builder() {
    return builder;
  }

  public Toolchains toolchains() {
    return toolchains;
  }

  /** The hash of all that a task's result depends on. */
  public synchronized String key(Task task) {
    List<String> tools = new ArrayList<>();
    for (Task.Build build : task.builds()) {
      tools.add(toolchains.of(build.program().language()).fingerprint());
    }
    return keys.hash(
        task, tools, Engine.fingerprint(), !tools.isEmpty() && sandbox.jail().isolated());
  }

  public Result run(Task task) throws IOException {
    try {
      if (task instanceof Task.Execute execute) {
        return execute(execute);
      } else if (task instanceof Task.Solve solve) {
        return solve(solve.slice());
      } else if (task instanceof Task.Assign assign) {
        return assign(assign.verdict(), assign.message(), assign.slice(), assign.line());
      }
      return build((Task.Build) task);
    } catch (LocalContents.ChangedFile e) {
      return assign(Verdict.JE, Texts.cause(e), null, 1);
    }
  }

  private Result build(Task.Build task) throws IOException {
    Built built = builder.build(task);
    if (built instanceof Built.Refused refused) {
      // A compiler that ran out of time may not on a quieter night.
      return Result.bare(Verdict.CE, refused.messages(), refused.timedOut());
    }
    return Result.bare(
        built instanceof Built.Ready ? Verdict.AC : Verdict.JE, built.messages(), false);
  }

  private Result solve(Slice slice) throws IOException {
    Bytes answer = new Bytes();
    try (CaseWalk walk = new CaseWalk(slice, contents)) {
      while (walk.next()) {
        if (walk.isGradable()) {
          answer.clear();
          walk.solver().answer(answer);
          walk.record(
              walk.answerIs(answer.array(), 0, answer.size())
                  ? Ruling.ACCEPTED
                  : walk.compareLine(answer.toString()));
        } else {
          walk.recordFault();
        }
      }
      return walk.tally.result();
    }
  }

  private Result assign(Verdict verdict, String message, @Nullable Slice slice, long line)
      throws IOException {
    Ruling ruling = Ruling.of(verdict, message);
    if (slice == null || slice.format() instanceof Format.Whole) {
      Tally tally = new Tally(1, false);
      tally.fail(line, slice == null ? 0 : fingerprint(slice), verdict, ruling.detail());
      return tally.result();
    }
    try (CaseWalk walk = new CaseWalk(slice, contents)) {
      while (walk.next()) {
        walk.record(ruling);
      }
      return walk.tally.result(ruling, null, false);
    }
  }

  private static long fingerprint(Slice whole) {
    Content answer = whole.answer();
    return CaseLog.fingerprint(
        Long.parseLong(whole.input().hash(), 0, 10, 16),
        answer == null ? 0 : Long.parseLong(answer.hash(), 0, 10, 16));
  }

  /**
   * A checker does not build, or a program that did build no longer does. Neither is a contestant's
   * fault.
   */
  private static final class Unbuildable extends IOException {
    Unbuildable(String role, Built built) {
      super("the " + role + " cannot be built: " + Texts.cut(built.messages(), 1000));
    }
  }

  private Built.Ready ready(Task.Build build, String role) throws IOException {
    Built built = builder.build(build);
    if (built instanceof Built.Ready ready) {
      return ready;
    }
    throw new Unbuildable(role, built);
  }

  /** Makes a program ready to be run on any inputs. */
  public Trial trial(Task.Build program, Limits limits, Task.Setup setup) throws IOException {
    List<Built.Ready> checkers = new ArrayList<>();
    Task.Checker checker = setup.checker();
    for (Task.Build build : checker == null ? List.<Task.Build>of() : checker.programs()) {
      checkers.add(ready(build, "checker"));
    }
    return new Trial(sandbox, limits, setup, ready(program, "program"), checkers, contents);
  }

  private Result execute(Task.Execute task) throws IOException {
    Slice slice = task.slice();
    Trial trial;
    try {
      trial = trial(task.build(), task.limits(), task.setup());
    } catch (Unbuildable e) {
      return assign(Verdict.JE, Texts.cause(e), slice, 1);
    }
    if (!(slice.format() instanceof Format.Whole)) {
      CaseTrial cases = new CaseTrial(trial, slice, contents);
      return task.eachAlone() || slice.answers() == 0
          ? cases.eachAlone()
          : cases.allAtOnce(sandbox.jail().temp());
    }
    Content answer = slice.answer();
    if (answer == null) {
      return assign(Verdict.NO_ANSWER, "no expected output", slice, 1);
    }
    Data input = contents.data(slice.input());
    Ruling ruling = trial.test(input, contents.data(answer));
    Tally tally = new Tally(1, false);
    if (ruling.verdict() == Verdict.AC) {
      tally.pass(1, fingerprint(slice));
    } else {
      tally.fail(
          1,
          fingerprint(slice),
          ruling.verdict(),
          ruling.detail().withInput(input.excerpt(Detail.INPUT_LENGTH), ""));
    }
    return trial.result(tally, ruling);
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
