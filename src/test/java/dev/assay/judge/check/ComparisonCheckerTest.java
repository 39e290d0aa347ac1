package dev.assay.judge.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.io.Data;
import dev.assay.model.CheckerResult;
import dev.assay.model.Comparison;
import dev.assay.model.Verdict;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonCheckerTest {
  private static CheckerResult compare(Comparison rules, String answer, String output)
      throws IOException {
    return new ComparisonChecker(rules)
        .check(Data.EMPTY, Data.of(answer.translateEscapes()), Data.of(output.translateEscapes()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          TOKENS | 1 2\\n        | \\n1\\t2          |
          TOKENS | 1\\n2 3\\n    | 1\\n2 4           | line 2, token 3: expected '3', got '4'
          TOKENS | 1 2           | 1                 | line 1, token 2: expected '2', got the end of the output
          TOKENS | Yes           | yes               | line 1, token 1: expected 'Yes', got 'yes'; only upper and lower case differ
          LINES  | a b\\nc\\n    | a b \\r\\nc\\n\\n |
          LINES  | a b           | a  b              | line 1: expected 'a b', got 'a  b'; only spacing differs
          LINES  | a\\n\\nb      | a\\nb             | line 2: expected an empty line, got 'b'
          EXACT  | a\\n          | a\\n              |
          EXACT  | a\\n          | a                 | line 1, byte 2: expected a line feed, got the end of the output
          """)
  void aMismatchNamesItsPlaceAndBothValues(
      Comparison.Mode mode, String answer, String output, String message) throws IOException {
    CheckerResult result = compare(Comparison.by(mode), answer, output);
    assertThat(result.verdict()).isEqualTo(message == null ? Verdict.AC : Verdict.WA);
    assertThat(result.detail().message()).isEqualTo(message == null ? "" : message);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1.25, 0.25, , AC",
    "1, 1.26, 0.25, , WA",
    "100, 125, , 0.25, AC",
    "125, 93, , 0.25, WA",
    "100, 125, 1, 0.25, AC",
    "0.5, .5, 0, , AC",
    "5, 5., 0, , AC",
    "50, +5E+1, 0, , AC",
    "1, 1d, 1, , WA",
    "1, 1f, 1, , WA",
    "1, 0x1p0, 1, , WA",
    "1, nan, 1, , WA",
    "1, inf, 1e308, , WA",
    "1, 1e999, 1e308, , WA",
    "1, 1e, 1, , WA",
    "nan, NaN, 1, , AC",
    "0x10, 16, 1, , WA",
    "1, 1.0, , , WA",
    "word, WORD, 1, , AC"
  })
  void numbersFollowThePackageFormat(
      String answer, String output, Double absolute, Double relative, Verdict verdict)
      throws IOException {
    assertThat(
            compare(
                    new Comparison(Comparison.Mode.TOKENS, false, false, absolute, relative),
                    answer,
                    output)
                .verdict())
        .isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({
    "a b\\n, A b\\n, AC",
    "a b\\n, a  b\\n, WA",
    "a b\\n, a\\tb\\n, WA",
    "a b\\n, a b, WA",
    "a, \\sa, WA"
  })
  void spacingCountsWhenAskedTo(String answer, String output, Verdict verdict) throws IOException {
    assertThat(
            compare(new Comparison(Comparison.Mode.TOKENS, false, true, null, null), answer, output)
                .verdict())
        .isEqualTo(verdict);
  }
}
