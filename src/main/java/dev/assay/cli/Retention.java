package dev.assay.cli;

import dev.assay.model.Run;
import dev.assay.store.Runs;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which runs to keep. The baseline and the latest finished run always stay. */
final class Retention {
  @Option(names = "--keep", paramLabel = "N", description = "Keep the last N finished runs.")
  private @Nullable Integer runs;

  @Option(
      names = {"--days", "--keep-days"},
      paramLabel = "N",
      description = "Keep the runs of the last N days. With --keep, a run that either keeps stays.")
  private @Nullable Integer days;

  boolean isGiven() {
    AssayCommand.require(
        (runs == null || runs >= 1) && (days == null || days >= 0),
        "--keep must be at least 1, and --days at least 0");
    return runs != null || days != null;
  }

  List<Run> doomed(Runs store) {
    // An unfinished run that is newer than the oldest kept one may still be resumed.
    int oldestKept =
        store.before(Integer.MAX_VALUE, runs == null ? 1 : runs).stream()
            .mapToInt(Run::id)
            .min()
            .orElse(0);
    int baseline = store.baseline().map(Run::id).orElse(0);
    Instant since = days == null ? Instant.MAX : Instant.now().minus(Duration.ofDays(days));
    return store.all().stream()
        .filter(
            run -> run.id() < oldestKept && run.id() != baseline && run.started().isBefore(since))
        .toList();
  }
}
