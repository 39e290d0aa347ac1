package dev.assay.judge.divide;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.model.CheckerSpec;
import dev.assay.model.Notice;
import dev.assay.model.Problem;
import dev.assay.model.TestFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Suggests {@code cases: auto} from a look at a few small files. It runs and infers nothing. */
public final class CaseHint {
  private static final int FILES = 6;
  private static final int SMALL_BYTES = 32 << 10;

  /** What one test suggests. */
  private enum Look {
    MANY_CASES,
    ONE_CASE,
    UNCLEAR
  }

  private CaseHint() {}

  public static Optional<Notice> of(Problem problem) {
    CheckerSpec checker = problem.checker();
    if (problem.format().dividesFiles()
        || problem.format().asksToFindCases()
        || (checker != null && checker.drivesProgram())) {
      return Optional.empty();
    }
    List<TestFile> tests = problem.tests();
    boolean many = false;
    for (int i = 0; i < tests.size(); i += Math.max(1, tests.size() / FILES)) {
      Look look = look(tests.get(i));
      if (look == Look.ONE_CASE) {
        return Optional.empty();
      }
      many |= look == Look.MANY_CASES;
    }
    String message =
        problem.name()
            + ": its files look like many cases each; with a reference program, 'cases: auto' in"
            + " assay.yaml gives each case a verdict";
    return many ? Optional.of(Notice.note(problem.name(), message)) : Optional.empty();
  }

  private static Look look(TestFile test) {
    Path answer = test.answer();
    try {
      if (answer == null
          || Files.size(test.input()) > SMALL_BYTES
          || Files.size(answer) > SMALL_BYTES) {
        return Look.UNCLEAR;
      }
      return look(filledLines(test.input()), filledLines(answer));
    } catch (IOException reportedAsTheTestsFault) {
      return Look.UNCLEAR;
    }
  }

  private static List<String> filledLines(Path file) throws IOException {
    return Files.readString(file, ISO_8859_1)
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private static Look look(List<String> input, List<String> answer) {
    if (input.isEmpty() || answer.isEmpty()) {
      return Look.UNCLEAR;
    }
    long marked =
        answer.stream().filter(line -> line.regionMatches(true, 0, "case ", 0, 5)).count();
    long decisions =
        answer.stream()
            .filter(line -> line.equalsIgnoreCase("yes") || line.equalsIgnoreCase("no"))
            .count();
    int count = NumberUtils.toInt(input.get(0), -1);
    long cases;
    if (marked > 0) {
      cases = marked;
    } else if (count > 0
        && count < input.size()
        && (count == answer.size() || count == decisions)) {
      cases = isRearranged(input.subList(1, input.size()), answer) ? 0 : count;
    } else {
      cases = endsInSentinel(input) && answer.size() < input.size() ? answer.size() : 0;
    }
    if (cases == 1) {
      return Look.UNCLEAR;
    }
    return cases > 1 ? Look.MANY_CASES : Look.ONE_CASE;
  }

  /** Sorted rows and changed grids also have a line of answer for each line of input. */
  private static boolean isRearranged(List<String> rows, List<String> answer) {
    int width = rows.get(0).length();
    boolean grid =
        width > 2
            && Stream.concat(rows.stream(), answer.stream()).allMatch(row -> row.length() == width);
    return answer.size() > 1
        && (grid
            || (rows.size() == answer.size() && new HashSet<>(rows).equals(new HashSet<>(answer))));
  }

  private static boolean endsInSentinel(List<String> input) {
    String last = input.get(input.size() - 1);
    return StringUtils.containsOnly(last, "0 ") && input.indexOf(last) == input.size() - 1;
  }
}
