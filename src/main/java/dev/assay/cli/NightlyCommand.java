package dev.assay.cli;

import dev.assay.batch.Grading;
import dev.assay.batch.Schedule;
import dev.assay.model.AssayException;
import dev.assay.model.Run;
import dev.assay.model.RunSettings;
import dev.assay.model.Texts;
import dev.assay.report.ChangeDigest;
import dev.assay.report.Regressions;
import dev.assay.report.ReportFolder;
import dev.assay.store.Database;
import dev.assay.store.Runs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Finish any broken run, run, compare and prune. Exits 1 only for a new regression.",
    footer = {
      "",
      "Examples:",
      "  assay nightly --keep 30 --on-regression ./notify.sh",
      "  assay nightly --cron '30 2 * * *' --zone Europe/Lisbon"
    })
final class NightlyCommand extends GradingCommand {
  private static final int DIGEST_LINES = 10;
  private static final int NIGHTS_TRACED = 30;
  private static final int HOOK_MINUTES = 10;

  @Option(
      names = "--on-regression",
      paramLabel = "COMMAND",
      description =
          "A shell command to run on a new regression, with the report folder as its last"
              + " argument.")
  @Nullable String onRegression;

  @Option(
      names = "--cron",
      paramLabel = "EXPR",
      description = "Stay up and run on this schedule: five fields, or six with seconds first.")
  @Nullable String cron;

  @Option(
      names = {"--zone", "--time-zone"},
      paramLabel = "ZONE",
      description = "The schedule's time zone, such as Europe/Lisbon (default: the system's).")
  @Nullable String zone;

  @Mixin Retention retention;

  @Override
  int execute(Terminal terminal) throws IOException {
    RunSettings settings = settings();
    boolean prune = retention.isGiven();
    requireSomethingToRun();
    if (cron == null) {
      require(zone == null, "--zone goes with --cron");
      return night(settings, prune, terminal);
    }
    Schedule schedule =
        new Schedule(
            cron, zone, Clock.systemUTC(), settings.workspace().state().resolve("last-night"));
    terminal.say("the next run is at " + schedule.due());
    schedule.follow(
        terminal.interruption(),
        () -> {
          try {
            night(settings, prune, terminal);
            return true;
          } catch (IOException | RuntimeException e) {
            Faults.report(e, terminal, verbose);
            return !(e.getCause() instanceof Database.InUse);
          }
        });
    return ExitStatus.INTERRUPTED;
  }

  private int night(RunSettings settings, boolean prune, Terminal terminal) throws IOException {
    ReportFolder.Written written;
    ChangeDigest news;
    try (Grading grading =
        open(settings.workspace().state(), terminal, new ProgressDisplay(terminal, true))) {
      Runs runs = grading.runs();
      // Taken first, since what regressed in a broken run is still news.
      List<Run> known = runs.announced(NIGHTS_TRACED);
      finishBroken(grading, terminal);
      written = grading.run(settings);
      news = Regressions.since(known.stream().map(runs::view).iterator(), written.run());
      printDigest(written, news, terminal);
      runs.announce(written.run().run());
      if (prune) {
        grading.delete(retention.doomed(runs), settings.workspace());
      }
    }
    if (news.total() > 0 && onRegression != null) {
      announce(onRegression, written.folder(), terminal);
    }
    int status = ExitStatus.of(written.checks());
    return status > ExitStatus.CHECK_FAILED
        ? status
        : news.total() > 0 ? ExitStatus.CHECK_FAILED : ExitStatus.OK;
  }

  private static void finishBroken(Grading grading, Terminal terminal) throws IOException {
    for (Run broken : grading.runs().unfinished()) {
      try {
        grading.resume(broken);
        terminal.print("Finished the broken run " + broken.id() + ".");
      } catch (Grading.FilesChanged | AssayException e) {
        if (e instanceof AssayException fault && fault.isGraderFault()) {
          throw e;
        }
        grading.runs().setStatus(broken, Run.Status.ABANDONED);
        terminal.print("Gave up the broken run " + broken.id() + ": " + e.getMessage());
      }
    }
  }

  private void printDigest(ReportFolder.Written written, ChangeDigest news, Terminal terminal) {
    if (quiet && news.total() == 0 && ExitStatus.of(written.checks()) <= ExitStatus.CHECK_FAILED) {
      return;
    }
    Run run = written.run().run();
    terminal.print(
        "Run "
            + run.id()
            + ": "
            + Texts.count(news.total(), "new regression")
            + "; "
            + run.totals().casesPassed()
            + " of "
            + run.totals().cases()
            + " cases passed in "
            + Texts.seconds(run.durationMillis())
            + (run.comparedWith() == null
                ? ""
                : "; since run " + run.comparedWith() + ": " + written.changes().summary()));
    (news.total() > 0 ? news : written.changes())
        .first(DIGEST_LINES)
        .forEach(change -> terminal.print("  " + DiffCommand.line(change)));
    new Summary(terminal, written).printFailures();
    terminal.print("Reports: " + written.folder());
  }

  /** The folder is an argument, never part of the command's text. The database is free by now. */
  private static void announce(String command, Path folder, Terminal terminal) throws IOException {
    Process process =
        new ProcessBuilder("/bin/sh", "-c", command + " \"$1\"", "assay", folder.toString())
            .inheritIO()
            .start();
    try {
      if (!process.waitFor(HOOK_MINUTES, TimeUnit.MINUTES)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        terminal.say("the --on-regression command was ended after " + HOOK_MINUTES + " minutes");
      } else if (process.exitValue() != 0) {
        terminal.say("the --on-regression command exited with status " + process.exitValue());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
