package dev.assay.batch;

import static java.util.Objects.requireNonNull;

import dev.assay.intake.Catalog;
import dev.assay.intake.Intake;
import dev.assay.judge.Engine;
import dev.assay.language.Language;
import dev.assay.language.Toolchains;
import dev.assay.model.Broker;
import dev.assay.model.CsvStyle;
import dev.assay.model.Folders;
import dev.assay.model.Notice;
import dev.assay.model.Run;
import dev.assay.model.RunSettings;
import dev.assay.model.RunView;
import dev.assay.model.Workspace;
import dev.assay.report.ReportFolder;
import dev.assay.store.Database;
import dev.assay.store.Runs;
import dev.assay.store.StoredRun;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.springframework.batch.core.step.Step;

/**
 * The main job: discover, split, build, grade, score, report. It has a workspace to itself until it
 * is closed.
 */
public final class Grading implements Closeable {
  private static final String JOB = "grade";
  private static final int EARLY_BUILDS_A_JOB = 3;

  private final Path state;
  private final Database.Claim claim;
  private final Progress progress;
  private final Graders.Remote remote;
  private final Interruption interruption;
  private final CompletableFuture<Opened> opening;

  private record Opened(Database database, Runs runs, Jobs jobs) {}

  /** An unfinished run's files are no longer what they were. */
  public static final class FilesChanged extends RuntimeException {
    FilesChanged(String what) {
      super(what);
    }
  }

  public Grading(Path state, Progress progress, Interruption interruption, Graders.Remote remote)
      throws IOException {
    this.remote = remote;
    this.state = state;
    this.progress = progress;
    this.interruption = interruption;
    claim = new Database.Claim(state);
    interruption.heed();
    // The database opens while the problems are being read.
    opening =
        CompletableFuture.supplyAsync(this::open, work -> new Thread(work, "database").start());
  }

  private Opened open() {
    try {
      Database database = claim.open();
      return new Opened(database, new Runs(database, state), Jobs.in(database));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Runs runs() {
    return opening.join().runs();
  }

  private Jobs jobs() {
    return opening.join().jobs();
  }

  public ReportFolder.Written run(RunSettings settings) throws IOException {
    Toolchains toolchains = Bench.toolchains(settings.workspace());
    return run(settings, discover(settings, toolchains), toolchains);
  }

  /** Grades problems that were found already. Such a run cannot be resumed. */
  public ReportFolder.Written run(RunSettings settings, Catalog catalog) throws IOException {
    return run(settings, catalog, Bench.toolchains(settings.workspace()));
  }

  private Catalog discover(RunSettings settings, Toolchains toolchains) throws IOException {
    return new Intake(settings.workspace(), claim.temp())
        .discover(settings, name -> toolchains.languages().ofFile(name, "").map(Language::id));
  }

  private ReportFolder.Written run(RunSettings settings, Catalog catalog, Toolchains toolchains)
      throws IOException {
    return execute(
        settings,
        catalog,
        toolchains,
        (plan, notices) -> {
          List<Run> unfinished = runs().unfinished();
          int latest = runs().latest().map(Run::id).orElse(0);
          unfinished.stream()
              .filter(run -> run.id() > latest)
              .reduce((older, newer) -> newer)
              .ifPresent(
                  run ->
                      progress.say(
                          "run "
                              + run.id()
                              + " is unfinished ('assay resume' continues it); starting a new"
                              + " one"));
          return runs()
              .create(
                  new ReportFolder(settings.workspace().reports()).highestId() + 1,
                  settings,
                  Engine.fingerprint(),
                  plan.fingerprint(),
                  notices);
        });
  }

  public ReportFolder.Written resume(Run run) throws IOException {
    jobs().recover(JOB, run.id());
    if (run.graded() != null) {
      return finish(runs().view(run), List.of());
    }
    Toolchains toolchains = Bench.toolchains(run.settings().workspace());
    return execute(
        run.settings(),
        discover(run.settings(), toolchains),
        toolchains,
        (plan, notices) -> {
          if (!plan.fingerprint().equals(run.plan())) {
            throw new FilesChanged(
                "its programs, limits, toolchains or list of tests have changed");
          }
          return run;
        });
  }

  /** Gives the run that a plan is carried out as. */
  private interface Beginning {
    Run begin(Plan plan, List<Notice> notices) throws IOException;
  }

  private ReportFolder.Written execute(
      RunSettings settings, Catalog catalog, Toolchains toolchains, Beginning beginning)
      throws IOException {
    Workspace workspace = settings.workspace();

    List<Path> hidden = new ArrayList<>(Bench.secrets(workspace, catalog.problems()));
    hidden.addAll(Stream.ofNullable(settings.submissions()).toList());
    try (Bench bench =
        new Bench(
            toolchains,
            workspace.builds(),
            claim.temp(),
            hidden,
            settings.jobs(),
            settings.sandboxed(),
            settings.cache())) {
      Plan plan = new Plan(catalog, settings, bench);
      Broker broker = settings.broker();
      plan.buildAhead(EARLY_BUILDS_A_JOB * settings.jobs(), () -> !opening.isDone());
      try (Graders graders =
          broker == null
              ? Graders.local(bench.judge(), bench.pool())
              : remote.start(broker, bench, progress)) {
        Run run = beginning.begin(plan, catalog.notices());
        plan.markBuildsUsed();
        StoredRun stored = runs().view(run);
        return finish(
            stored,
            new GradingSteps(plan, bench, graders, runs().recorder(run), stored)
                .steps(jobs(), progress, interruption));
      }
    }
  }

  private ReportFolder.Written finish(StoredRun stored, List<Step> grading) {
    int id = stored.run().id();
    AtomicReference<ReportFolder.Written> written = new AtomicReference<>();
    List<Step> steps = new ArrayList<>(grading);
    steps.add(
        jobs()
            .step(
                "report",
                () -> {
                  Run run = runs().get(id);
                  Path reports = run.settings().workspace().reports();
                  written.set(
                      writeReports(
                          stored.updated(run),
                          reports,
                          run.settings().csv(),
                          ReportFolder.Feedback.NONE));
                  runs().setStatus(run, Run.Status.FINISHED);
                }));
    try {
      jobs().execute(JOB, id, steps);
    } catch (RuntimeException e) {
      if (interruption.isRequested()) {
        throw new Interruption.Stopped("interrupted; 'assay resume' continues run " + id);
      }
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof FilesChanged changed) {
          throw changed;
        }
      }
      progress.end();
      progress.say("run " + id + " stopped; 'assay resume' continues it once the cause is mended");
      throw e;
    }
    return requireNonNull(written.get());
  }

  public ReportFolder.Written writeReports(
      RunView view, Path reports, CsvStyle style, ReportFolder.Feedback feedback)
      throws IOException {
    Run run = view.run();
    ReportFolder folder = new ReportFolder(reports);
    ReportFolder.Written written =
        folder.write(
            view,
            runs().comparedWith(run),
            runs().before(run.id(), ReportFolder.TREND_RUNS),
            style,
            feedback);
    if (runs().latest().map(Run::id).orElse(0) <= run.id()) {
      folder.pointLatestAt(run.id());
    }
    return written;
  }

  /** Deletes runs with their reports, and the builds that no later run has used. */
  public void delete(List<Run> doomed, Workspace workspace) throws IOException {
    for (Run run : doomed) {
      jobs().forget(JOB, run.id());
      ReportFolder.deleteReports(
          new ReportFolder(run.settings().workspace().reports()).of(run.id()));
    }
    runs().delete(doomed);
    Optional<Run> baseline = runs().baseline();
    List<Run> kept = runs().all();
    Instant oldest =
        kept.stream()
            .filter(
                run ->
                    kept.size() == 1
                        || baseline.filter(pinned -> pinned.id() == run.id()).isEmpty())
            .map(Run::started)
            .min(Comparator.naturalOrder())
            .orElse(Instant.now());
    for (Path build : Folders.list(workspace.builds())) {
      if (Files.getLastModifiedTime(build).toInstant().isBefore(oldest)) {
        // Moved first, since half a build would pass for a whole one.
        Folders.delete(Files.move(build, claim.temp().resolve(Folders.name(build))));
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (claim) {
      // A failure to open is reported by whoever needed the database.
      Opened opened = opening.handle((result, failure) -> result).join();
      if (opened != null) {
        opened.database().close();
      }
    }
  }
}
