package dev.assay.report.html;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * Shortens the names of tests for a table's head. Numbers stay, and so does what tells two apart.
 */
final class TestLabels {
  private static final int LENGTH = 22;
  private static final int SHORTEST_WORDS = 3;
  private static final Pattern DIGITS_OR_WORDS = Pattern.compile("\\d+|\\D+");

  private TestLabels() {}

  static List<String> of(List<String> files) {
    List<String> labels = files.stream().map(TestLabels::label).toList();
    Map<String, Integer> uses = new HashMap<>();
    labels.forEach(label -> uses.merge(label, 1, Integer::sum));
    return IntStream.range(0, files.size())
        .mapToObj(
            i -> uses.getOrDefault(labels.get(i), 0) > 1 ? plain(files.get(i)) : labels.get(i))
        .toList();
  }

  private static String plain(String file) {
    return Strings.CS.removeEnd(Strings.CS.removeStart(file, "data/"), ".in");
  }

  private static String label(String file) {
    String label = plain(file);
    if (label.length() <= LENGTH) {
      return label;
    }
    List<String> parts = DIGITS_OR_WORDS.matcher(label).results().map(MatchResult::group).toList();
    for (int most = LENGTH; label.length() > LENGTH && most >= SHORTEST_WORDS; most--) {
      int length = most;
      label = parts.stream().map(part -> shortened(part, length)).collect(joining());
    }
    return label;
  }

  private static String shortened(String part, int length) {
    int[] letters = part.codePoints().toArray();
    if (letters.length <= length || StringUtils.isNumeric(part)) {
      return part;
    }
    int end = (length - 1) / 2;
    return new String(letters, 0, length - 1 - end)
        + "\u2026"
        + new String(letters, letters.length - end, end);
  }
}
