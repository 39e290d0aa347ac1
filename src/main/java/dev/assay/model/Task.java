package dev.assay.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A unit of grading that holds all that its result depends on, but for the toolchain. */
public sealed interface Task extends Serializable {
  /** Compile a program; the result is AC or CE. */
  record Build(Program program, Limits limits) implements Task {
    /** Every run looks its build up, and the generated method is slow until it is compiled. */
    @Override
    public int hashCode() {
      int hash = 0;
      for (Program.File file : program.files()) {
        hash = 31 * hash + file.content().hash().hashCode();
      }
      return hash;
    }
  }

  /** Hold a built-in solver against the answers. */
  record Solve(Slice slice) implements Task {}

  /**
   * Run a program and judge its output.
   *
   * @param eachAlone every case gets a run of its own
   */
  record Execute(Build build, Slice slice, boolean eachAlone, Limits limits, Setup setup)
      implements Task {}

  /**
   * Give every case a verdict that is already known. An unusable file has no slice, only a line.
   */
  record Assign(Verdict verdict, String message, @Nullable Slice slice, long line)
      implements Task {}

  /** What a test asks for besides its input and answer. */
  record Setup(
      List<String> args, List<Program.File> files, Comparison comparison, @Nullable Checker checker)
      implements Serializable {}

  /** Checker programs and how to call them; see {@link Checking}. */
  record Checker(
      Protocol protocol,
      List<Build> programs,
      List<String> args,
      Limits limits,
      int passes,
      double fullPoints)
      implements Serializable {}

  /** The programs that the task builds or runs. */
  default List<Build> builds() {
    List<Build> builds = new ArrayList<>();
    if (this instanceof Build build) {
      builds.add(build);
    } else if (this instanceof Execute execute) {
      builds.add(execute.build());
      Checker checker = execute.setup().checker();
      if (checker != null) {
        builds.addAll(checker.programs());
      }
    }
    return builds;
  }

  /** The cases that the task gives verdicts for, if any. */
  default @Nullable Slice covered() {
    return this instanceof Execute execute
        ? execute.slice()
        : this instanceof Solve solve ? solve.slice() : null;
  }

  /** All the files that the task reads. */
  default List<Content> contents() {
    List<Content> contents = new ArrayList<>();
    builds()
        .forEach(build -> build.program().files().forEach(file -> contents.add(file.content())));
    if (this instanceof Execute execute) {
      execute.setup().files().forEach(file -> contents.add(file.content()));
    }
    Slice slice = covered();
    if (slice != null) {
      contents.add(slice.input());
      contents.addAll(Stream.ofNullable(slice.answer()).toList());
    }
    return contents;
  }
}
