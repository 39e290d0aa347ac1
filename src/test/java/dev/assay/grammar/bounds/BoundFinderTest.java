package dev.assay.grammar.bounds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grammar.Grammar;
import dev.assay.grammar.SampleGrammars;
import dev.assay.grammar.tree.Outline;
import dev.assay.io.Data;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundFinderTest {
  @Test
  void boundsAreFoundByAskingAValidator() throws IOException {
    String rules =
        "INT(2, 700, n) SPACE INT(-50, 12345) NEWLINE REP(n) INT(1, n) SPACE REGEX(\"[ab]{1,30}\")"
            + " NEWLINE END";
    assertThat(
            found(
                "INT(2, 3, n) SPACE INT(4, 9) NEWLINE REP(n) INT(1, 2) SPACE REGEX(\"[ab]{2,3}\")"
                    + " NEWLINE END",
                "n <= 7 * 10**2, x >= -50, len <= 30, x <= 12345",
                validBy(rules),
                "3 4\n1 ab\n2 ba\n2 aab\n",
                "2 9\n1 bb\n1 ab\n"))
        .containsExactly("2", "700", "-50", "12345", "1", "n", "1", "30");
  }

  /**
   * The bounds that are found from some tests, with a question mark after each that is not exact.
   */
  private static List<String> found(
      String inferred, String source, Predicate<String> isValid, String... texts)
      throws IOException {
    Outline seen = SampleGrammars.outline(inferred);
    List<Data> tests = Stream.of(texts).map(Data::of).toList();
    Reach reach = Reach.NONE;
    for (Data test : tests) {
      reach = reach.plus(Reach.of(seen, test).orElseThrow());
    }
    BoundFinder finder =
        new BoundFinder(seen, tests, reach, new Landmarks(List.of(source)), isValid::test);
    for (Bound bound : finder.inOrder()) {
      finder.adopt(finder.find(bound).orElseThrow());
    }
    return Bound.allOf(finder.outline()).stream()
        .map(bound -> bound.shown(finder.outline()) + (finder.isExact(bound) ? "" : "?"))
        .toList();
  }

  private static Predicate<String> validBy(String rules) {
    Grammar validator = Grammar.parse("v", rules);
    return text -> Uncheck.apply(validator::check, Data.of(text)).isEmpty();
  }

  @Test
  void aValueIsNotBoundByAnotherThatOnlyHappensToMatch() throws IOException {
    String edges = "INT(%s, n) NEWLINE REP(n) INT(%s) SPACE INT(%s) NEWLINE END INT(%s) NEWLINE";
    assertThat(
            found(
                edges.formatted("3, 4", "1, n", "100, 100", "2, 3"),
                "9 1000",
                validBy(edges.formatted("1, 9", "1, n", "1, 1000", "1, n")),
                "4\n1 100\n2 100\n3 100\n4 100\n3\n",
                "3\n1 100\n2 100\n3 100\n2\n"))
        .containsExactly("1", "9", "1", "n", "1", "1000", "1", "n");
  }

  @Test
  void aCountIsFoundThoughRandomValuesBreakARule() throws IOException {
    Predicate<String> words =
        validBy("INT(1, 5000, n) NEWLINE REP(n) REGEX(\"[a-z]{3}\") NEWLINE END");
    assertThat(
            found(
                "INT(2, 2, n) NEWLINE REP(n) REGEX(\"[a-z]{3}\") NEWLINE END",
                "n <= 5000",
                words.and(text -> text.lines().distinct().count() <= 101),
                "2\nabc\nxyz\n"))
        .startsWith("1", "5000");
  }

  @ParameterizedTest
  @CsvSource({"'0|[1-9][0-9]{0,4999}', 5000", "[0-9]+, 1000000000000000000?"})
  void aHugeNumberIsBoundByItsDigitsIfTheValidatorCountsThem(String pattern, String greatest)
      throws IOException {
    assertThat(found("INT(20, 20) NEWLINE", pattern, text -> text.strip().matches(pattern), "20\n"))
        .endsWith(greatest);
  }

  @Test
  void theGapsBetweenPrimesAreCrossed() throws IOException {
    assertThat(
            found(
                "INT(11, 941) NEWLINE",
                "p <= 10**6",
                validBy("INT(2, 10^6) NEWLINE")
                    .and(text -> new BigInteger(text.strip()).isProbablePrime(20)),
                "941\n",
                "11\n"))
        .endsWith("999983?");
  }

  @Test
  void aBoundThatFollowsAnotherValueIsReachedWhenTheyMeet() throws IOException {
    Outline outline = SampleGrammars.outline("INT(1, 9, n) SPACE INT(1, n)");
    assertThat(Reach.of(outline, Data.of("4 4")).orElseThrow().reached())
        .containsExactly(new Bound(1, true));
  }
}
