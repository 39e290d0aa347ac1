package dev.assay.judge.run;

import dev.assay.io.Texts;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the gist of a stack trace in a program's standard error. */
final class UncaughtException {
  private UncaughtException() {}

  /** The first exception on one line, or empty. The symptom matches a trace's first line. */
  static String in(String errors, String symptom) {
    if (errors.isEmpty() || symptom.isEmpty()) {
      return "";
    }
    Matcher match = Pattern.compile(symptom).matcher(errors);
    if (!match.find()) {
      return "";
    }
    List<String> lines = errors.substring(match.start()).lines().toList();
    String heading = lines.isEmpty() ? "" : lines.get(0).strip();
    // A heading such as Python's leaves the exception's name for after the indented frames.
    boolean namedLast = heading.endsWith(":");
    String more =
        lines.stream()
            .skip(1)
            .filter(line -> !line.isEmpty() && Character.isWhitespace(line.charAt(0)) != namedLast)
            .findFirst()
            .orElse("");
    return (Texts.cut(heading, Texts.VALUE_LENGTH)
            + " "
            + Texts.cut(more.strip(), Texts.VALUE_LENGTH))
        .strip();
  }
}
