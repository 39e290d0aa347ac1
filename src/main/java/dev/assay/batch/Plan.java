package dev.assay.batch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.intake.Catalog;
import dev.assay.judge.Contest;
import dev.assay.judge.Engine;
import dev.assay.judge.Entrant;
import dev.assay.language.Built;
import dev.assay.model.AssayException;
import dev.assay.model.Fingerprint;
import dev.assay.model.Format;
import dev.assay.model.Grade;
import dev.assay.model.GradedSubmission;
import dev.assay.model.GradedTest;
import dev.assay.model.Notice;
import dev.assay.model.Outcome;
import dev.assay.model.Problem;
import dev.assay.model.RunSettings;
import dev.assay.model.Submission;
import dev.assay.model.Task;
import dev.assay.model.TestFile;
import dev.assay.model.Texts;
import dev.assay.store.Ids;
import dev.assay.store.RunRecorder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one run grades, with its tests and submissions numbered in the order of the reports. */
final class Plan {
  final List<Contest> contests = new ArrayList<>();
  final List<Entry> entries = new ArrayList<>();
  final List<TestRef> testRefs = new ArrayList<>();
  private final Map<Integer, Contest.Test> prepared = new ConcurrentHashMap<>();
  private final Bench bench;
  private final boolean local;

  /** A test file. */
  record TestRef(int number, Contest contest, TestFile file) {}

  /** A submission, with the number of its problem's first test. */
  record Entry(int number, Contest contest, Entrant entrant, int firstTest) {
    int tests() {
      return entrant.isSkipped() ? 0 : contest.problem().tests().size();
    }
  }

  /** A task in its place. */
  record Item(RunRecorder.Slot slot, Task task) {}

  Plan(Catalog catalog, RunSettings settings, Bench bench) throws IOException {
    this.bench = bench;
    local = settings.broker() == null;
    for (Problem problem : catalog.problems()) {
      Contest contest = new Contest(problem, settings.perCase(), bench.contents(), bench::loader);
      contests.add(contest);
      for (Submission submission : problem.submissions()) {
        entries.add(
            new Entry(
                entries.size(),
                contest,
                Entrant.load(problem, submission, bench::loader),
                testRefs.size()));
      }
      problem.tests().forEach(file -> testRefs.add(new TestRef(testRefs.size(), contest, file)));
    }
    if (entries.stream().allMatch(entry -> entry.entrant().isSkipped())) {
      throw AssayException.usage(
          entries.stream()
              .limit(10)
              .map(
                  entry ->
                      entry.entrant().submission().name()
                          + ": "
                          + requireNonNull(entry.entrant().refusal()).message())
              .collect(joining("\n", "nothing to run, as every submission is skipped:\n", "")));
    } else if (Math.max(entries.size(), testRefs.size()) >= Ids.MAX_NUMBERS) {
      throw AssayException.usage(
          "a run takes fewer than " + Ids.MAX_NUMBERS + " test files, and as many submissions");
    }
  }

  /** Changes with all that a resumed run must find as it was, but for the content of tests. */
  String fingerprint() {
    List<String> parts = new ArrayList<>(List.of(Engine.fingerprint()));
    for (Contest contest : contests) {
      Problem problem = contest.problem();
      parts.add(
          Fingerprint.of(
              problem.name(),
              problem.limits().time(),
              contest.otherLimits(),
              problem.tests().stream().map(TestFile::name).toList(),
              contest.checkers().stream().map(this::toolchain).toList()));
    }
    entries.forEach(
        entry ->
            parts.add(
                Fingerprint.of(
                    entry.entrant().submission().name(),
                    program(entry),
                    toolchain(entry.entrant().build()))));
    return Fingerprint.of(parts);
  }

  private static String program(Entry entry) {
    return entry.entrant().submission().code() instanceof Submission.Solver
        ? Engine.fingerprint()
        : Fingerprint.of(
            entry.entrant().build() == null ? null : entry.entrant().build().program());
  }

  private String toolchain(Task.@Nullable Build build) {
    return build == null
        ? ""
        : local
            ? bench.judge().toolchains().of(build.program().language()).fingerprint()
            : "the workers'";
  }

  /** What this machine has to build. */
  private List<Task.Build> localBuilds() {
    Stream<Task.Build> programs =
        entries.stream().flatMap(entry -> Stream.ofNullable(entry.entrant().build()));
    return local
        ? Stream.concat(contests.stream().flatMap(contest -> contest.checkers().stream()), programs)
            .toList()
        : List.of();
  }

  /**
   * Starts on the builds ahead of their step: on a few, so that the last does not keep the others'
   * cores waiting, and on more while there is nothing else to do. A failure here comes up again
   * when the build is needed.
   */
  void buildAhead(int few, BooleanSupplier idle) {
    List<Task.Build> builds = localBuilds();
    for (int i = 0; i < builds.size(); i++) {
      Task.Build build = builds.get(i);
      boolean early = i < few;
      bench
          .pool()
          .submit(
              () ->
                  (early || idle.getAsBoolean())
                      && bench.judge().builder().build(build) instanceof Built.Ready)
          .isDone();
    }
  }

  void markBuildsUsed() throws IOException {
    for (Task.Build build : localBuilds()) {
      bench.judge().builder().markUsed(build);
    }
  }

  GradedSubmission describe(Entry entry, Grade grade) {
    Submission submission = entry.entrant().submission();
    return new GradedSubmission(
        entry.number(),
        entry.contest().problem().name(),
        submission.name(),
        submission.author(),
        entry.entrant().language(),
        program(entry),
        toolchain(entry.entrant().build()),
        grade);
  }

  GradedTest prepare(TestRef ref) throws IOException {
    Contest.Test test = ref.contest().prepare(ref.file());
    prepared.put(ref.number(), test);
    return ref.contest().describe(ref.number(), test);
  }

  Contest.Test test(int number) {
    return requireNonNull(prepared.get(number));
  }

  /** All of a submission's tasks but its build. */
  List<Item> items(Entry entry, Outcome built) {
    List<Item> items = new ArrayList<>();
    for (int test = entry.firstTest(); test < entry.firstTest() + entry.tests(); test++) {
      for (Task task : entry.contest().tasks(entry.entrant(), built, test(test))) {
        items.add(new Item(new RunRecorder.Slot(entry.number(), items.size() + 1, test), task));
      }
    }
    if (items.size() >= Ids.MAX_TASKS) {
      throw AssayException.usage(
          "a submission would need more than " + Ids.MAX_TASKS + " separate tasks");
    }
    return items;
  }

  boolean calibrates(Entry entry, int test) {
    return entry.contest().calibrates(entry.entrant().submission(), testRefs.get(test).file());
  }

  /**
   * A warning for each problem whose programs got test files in another form than they were saved
   * in.
   */
  List<Notice> cleaningWarnings() {
    List<Notice> warnings = new ArrayList<>();
    for (Contest contest : contests) {
      List<String> files =
          testRefs.stream()
              .filter(ref -> ref.contest() == contest && test(ref.number()).split().cleaned())
              .map(ref -> ref.file().name())
              .toList();
      if (!files.isEmpty() && !(contest.problem().format() instanceof Format.BuiltIn)) {
        warnings.add(
            new Notice(
                Notice.Level.WARNING,
                contest.problem().name(),
                contest.problem().name()
                    + ": a byte-order mark, UTF-16 or CR line ends were normalised in "
                    + Texts.count(files.size(), "test")
                    + ": "
                    + Texts.cut(String.join(", ", files), 200)));
      }
    }
    return warnings;
  }
}
