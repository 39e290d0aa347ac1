package dev.assay.job;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rewrites a crontab schedule for Spring, which wants seconds and starts its week on Monday. */
final class CronDialect {
  private static final List<String> DAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");
  private static final String DAY = "([0-7]|" + String.join("|", DAYS) + ")";
  private static final Pattern RANGE =
      Pattern.compile("(?:[*?]|0?" + DAY + "(?:-0?" + DAY + ")?)(?:/0*([1-9]\\d{0,5}))?");

  private CronDialect() {}

  static String forSpring(String cron) {
    String[] fields = cron.strip().split("\\s+", -1);
    if (fields.length >= 5) {
      String weekdays = fields[fields.length - 1].toUpperCase(Locale.ROOT);
      fields[fields.length - 1] =
          Arrays.stream(weekdays.split(",", -1)).map(CronDialect::listed).collect(joining(","));
    }
    return (fields.length == 5 ? "0 " : "") + String.join(" ", fields);
  }

  /** The days of a range one by one. Anything else is left for Spring to read or refuse. */
  private static String listed(String item) {
    Matcher range = RANGE.matcher(item);
    if (!range.matches() || (range.group(2) == null && range.group(3) == null)) {
      return item;
    }
    int from = range.group(1) == null ? 0 : number(range.group(1));
    int to = range.group(2) == null ? 7 : number(range.group(2));
    int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
    // Sunday is both 0 and 7, so it can open or close a range under either number.
    int first = from == 7 && to < 7 ? 0 : from;
    int last = to == 0 && first > 0 ? 7 : to;
    if (first > last) {
      return item;
    }
    return IntStream.iterate(first, day -> day <= last, day -> day + step)
        .mapToObj(day -> DAYS.get(day % 7))
        .collect(joining(","));
  }

  private static int number(String day) {
    return DAYS.contains(day) ? DAYS.indexOf(day) : Integer.parseInt(day);
  }
}
