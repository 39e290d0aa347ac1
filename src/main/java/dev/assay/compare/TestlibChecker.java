package dev.assay.compare;

import dev.assay.model.Data;
import dev.assay.model.Detail;
import dev.assay.model.Points;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.sandbox.Facts;
import dev.assay.sandbox.Invocation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Calls a checker by testlib's convention. */
public final class TestlibChecker {
  private static final Set<Integer> WRONG = Set.of(1, 2, 4, 8);
  private static final int POINTS = 7;
  private static final Pattern POINTS_LINE = Pattern.compile("(?m)^points\\s+(\\S+)");

  private TestlibChecker() {}

  public static Invocation invocation(Invocation program, Data input, Data output, Data answer) {
    String folder = Invocation.SCRATCH + "/test/";
    return program
        .withArgs(List.of(folder + "input", folder + "output", folder + "answer"))
        .withFiles(Map.of("test/input", input, "test/output", output, "test/answer", answer), "");
  }

  /**
   * Reads how the checker ended.
   *
   * @param threw it died of an exception, which in Java and Python exits as "wrong answer" does
   * @param fullPoints the points of a fully right answer
   */
  public static Ruling ruling(Facts facts, boolean threw, double fullPoints) {
    String message = Texts.cut(facts.errors().strip(), Texts.MESSAGE_LENGTH);
    if (facts.exitedWith(0)) {
      return Ruling.of(Verdict.AC, message);
    } else if (facts.exited() && !threw && WRONG.contains(facts.exitStatus())) {
      return Ruling.of(Verdict.WA, message.isEmpty() ? "rejected by the checker" : message);
    } else if (facts.exitedWith(POINTS)) {
      Matcher line = POINTS_LINE.matcher(message);
      double points = line.find() ? Comparisons.number(line.group(1)).orElse(-1) : -1;
      if (points < 0) {
        return Ruling.of(
            Verdict.JE, Texts.join("the checker exited with status 7 but gave no points", message));
      } else if (points > fullPoints) {
        return Ruling.of(
            Verdict.JE,
            "the checker gave "
                + Texts.number(points)
                + " points, but a test is worth "
                + Texts.number(fullPoints)
                + "; set test_points in assay.yaml");
      }
      return new Ruling(
          points == fullPoints ? Verdict.AC : Verdict.WA,
          Detail.of(message),
          new Points(points / fullPoints, true));
    }
    String hint =
        facts.exitedWith(42) || facts.exitedWith(43)
            ? "for an ICPC validator, set 'checker_protocol: icpc' in assay.yaml"
            : "";
    return Ruling.of(
        Verdict.JE,
        Texts.join(
            "the checker " + (threw ? "crashed" : facts.ending()), hint, facts.lastErrors()));
  }
}
