package dev.assay.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.io.AssayException;
import dev.assay.io.Folders;
import dev.assay.io.StopSignal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.support.CronExpression;

/**
 * When nightly runs are due. The schedule is read on the wall clock, so a time that a
 * daylight-saving change skips or repeats still gives one run. The last run's start is kept in a
 * file, so any number of missed nights gives one run too.
 */
public final class Schedule {
  /** Timers stand still while a machine sleeps, so the clock is looked at this often. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

  private final CronExpression expression;
  private final ZoneId zone;
  private final Clock clock;
  private final Path memory;
  private Instant last;

  public Schedule(String cron, @Nullable String zoneName, Clock clock, Path memory)
      throws IOException {
    try {
      expression = CronExpression.parse(CronDialect.forSpring(cron));
      zone = zoneName == null ? ZoneId.systemDefault() : ZoneId.of(zoneName);
    } catch (IllegalArgumentException e) {
      throw AssayException.usage(
          "--cron '" + cron + "' is not a schedule such as '30 2 * * *': " + e.getMessage(), e);
    } catch (DateTimeException e) {
      throw AssayException.usage(
          "--zone '" + zoneName + "' is not a time zone such as Europe/Lisbon", e);
    }
    this.clock = clock;
    this.memory = memory;
    String remembered = Files.exists(memory) ? Files.readString(memory, ISO_8859_1).strip() : "";
    last =
        remembered.matches("\\d{1,15}")
            ? Instant.ofEpochMilli(Math.min(Long.parseLong(remembered), clock.millis()))
            : clock.instant();
    remember();
  }

  private void remember() throws IOException {
    Files.createDirectories(Folders.parent(memory));
    Files.writeString(memory, Long.toString(last.toEpochMilli()));
  }

  /** The first scheduled moment after the last run began. */
  public ZonedDateTime due() {
    LocalDateTime local = LocalDateTime.ofInstant(last, zone);
    do {
      local = expression.next(local);
      if (local == null) {
        throw AssayException.usage("--cron names a day that never comes");
      }
    } while (!local.atZone(zone).toInstant().isAfter(last));
    return local.atZone(zone);
  }

  /**
   * Runs the night if it is due, and says when to look again.
   *
   * @param night false if it could not begin and should be tried again soon
   */
  public Instant tick(BooleanSupplier night) throws IOException {
    Instant now = clock.instant();
    if (!now.isBefore(due().toInstant())) {
      if (!night.getAsBoolean()) {
        return clock.instant().plus(LONGEST_WAIT);
      }
      last = now;
      remember();
    }
    return Collections.min(List.of(due().toInstant(), clock.instant().plus(LONGEST_WAIT)));
  }

  /** Keeps to the schedule until interrupted. One thread runs the nights, so they never overlap. */
  public void follow(StopSignal stopSignal, BooleanSupplier night) {
    while (!stopSignal.isRequested()) {
      Instant next;
      try {
        next = tick(() -> night.getAsBoolean() && !stopSignal.isRequested());
      } catch (IOException e) {
        // The night is over, though a full disk kept that from being noted.
        next = clock.instant().plus(LONGEST_WAIT);
      }
      stopSignal.pause(Duration.between(clock.instant(), next).toMillis() + 1);
    }
  }
}
