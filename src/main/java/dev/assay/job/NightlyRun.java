package dev.assay.job;

import dev.assay.history.ChangeDigest;
import dev.assay.history.Regressions;
import dev.assay.io.AssayException;
import dev.assay.model.Run;
import dev.assay.model.RunSettings;
import dev.assay.report.ReportFolder;
import dev.assay.store.RunStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One night: finishes any broken run, runs, and finds the regressions that nobody was told of. */
public final class NightlyRun {
  private static final int NIGHTS_TRACED = 30;
  private static final int HOOK_MINUTES = 10;

  private NightlyRun() {}

  /** A night's reports, and its new regressions. */
  public record Night(ReportFolder.Written written, ChangeDigest regressions) {}

  /** Runs the night. It counts as announced only once {@code announce} has returned. */
  public static Night run(
      GradingSession session,
      RunSettings settings,
      Consumer<String> print,
      Consumer<Night> announce)
      throws IOException {
    RunStore runs = session.runs();
    // Taken first, since what regressed in a broken run is still news.
    List<Run> known = runs.announced(NIGHTS_TRACED);
    for (Run broken : runs.unfinished()) {
      print.accept(finishOrAbandon(session, broken));
    }
    ReportFolder.Written written = session.run(settings);
    Night night =
        new Night(
            written, Regressions.since(known.stream().map(runs::view).iterator(), written.run()));
    announce.accept(night);
    runs.announce(written.run().run());
    return night;
  }

  private static String finishOrAbandon(GradingSession session, Run broken) throws IOException {
    try {
      session.resume(broken);
      return "Finished the broken run " + broken.id() + ".";
    } catch (GradingSession.FilesChanged | AssayException e) {
      if (e instanceof AssayException fault && fault.isGraderFault()) {
        throw e;
      }
      session.runs().setStatus(broken, Run.Status.ABANDONED);
      return "Gave up the broken run " + broken.id() + ": " + e.getMessage();
    }
  }

  /** Runs the user's shell command. The folder is an argument, never part of the command's text. */
  public static void runHook(String command, Path reports, Consumer<String> say)
      throws IOException {
    ProcessBuilder shell =
        new ProcessBuilder("/bin/sh", "-c", command + " \"$1\"", "assay", reports.toString());
    Process process = shell.inheritIO().start();
    try {
      if (!process.waitFor(HOOK_MINUTES, TimeUnit.MINUTES)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        say.accept("the --on-regression command was ended after " + HOOK_MINUTES + " minutes");
      } else if (process.exitValue() != 0) {
        say.accept("the --on-regression command exited with status " + process.exitValue());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
