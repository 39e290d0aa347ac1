package dev.assay.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
  private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

  @TempDir Path folder;
  private final List<String> nights = new ArrayList<>();
  private Instant now;
  private final Clock clock =
      new Clock() {
        @Override
        public ZoneId getZone() {
          return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
          throw new UnsupportedOperationException();
        }

        @Override
        public Instant instant() {
          return now;
        }
      };

  /**
   * Starts a scheduler at one time and lets the clock run to another; a night takes ten minutes.
   */
  private void follow(String from, String to) throws IOException {
    now = Instant.parse(from);
    Schedule schedule = new Schedule("30 2 * * *", ZONE.getId(), clock, folder.resolve("last"));
    while (now.isBefore(Instant.parse(to))) {
      Instant next =
          schedule.tick(
              () -> {
                nights.add(now.atZone(ZONE).toOffsetDateTime().toString());
                now = now.plusSeconds(600);
                return true;
              });
      now = next.isAfter(now) ? next : now;
    }
  }

  @Test
  void aTimeThatSpringSkipsStillGivesOneRun() throws IOException {
    follow("2026-03-27T12:00:00Z", "2026-03-30T12:00:00Z");
    assertThat(nights)
        .containsExactly(
            "2026-03-28T02:30+01:00", "2026-03-29T03:30+02:00", "2026-03-30T02:30+02:00");
  }

  @Test
  void aTimeThatAutumnRepeatsGivesOneRun() throws IOException {
    follow("2026-10-24T12:00:00Z", "2026-10-26T12:00:00Z");
    assertThat(nights).containsExactly("2026-10-25T02:30+02:00", "2026-10-26T02:30+01:00");
  }

  @Test
  void missedNightsGiveOneCatchUp() throws IOException {
    follow("2026-01-01T12:00:00Z", "2026-01-02T12:00:00Z");
    follow("2026-01-06T12:00:00Z", "2026-01-07T12:00:00Z");
    assertThat(nights)
        .containsExactly(
            "2026-01-02T02:30+01:00", "2026-01-06T13:00+01:00", "2026-01-07T02:30+01:00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          */2       | SUN TUE THU SAT
          */3       | SUN WED SAT
          0-6/2     | SUN TUE THU SAT
          0-7/2     | SUN TUE THU SAT
          1-7/2     | SUN MON WED FRI
          sun-sat/3 | SUN WED SAT
          7-2       | SUN MON TUE
          5-7       | SUN FRI SAT
          FRI-SUN   | SUN FRI SAT
          5-0       | SUN FRI SAT
          7-7       | SUN
          0-0       | SUN
          0         | SUN
          1,*/4     | SUN MON THU
          """)
  void weekdaysMeanWhatTheyDoInCron(String weekdays, String expected) throws IOException {
    List<String> days = new ArrayList<>();
    Instant saturday = Instant.parse("2026-01-03T12:00:00Z");
    now = saturday;
    Schedule schedule = new Schedule("30 2 * * " + weekdays, "UTC", clock, folder.resolve("last"));
    while (schedule.due().toInstant().isBefore(saturday.plus(Duration.ofDays(7)))) {
      days.add(schedule.due().getDayOfWeek().name().substring(0, 3));
      now = schedule.due().toInstant();
      schedule.tick(() -> true);
    }
    assertThat(String.join(" ", days)).isEqualTo(expected);
  }
}
