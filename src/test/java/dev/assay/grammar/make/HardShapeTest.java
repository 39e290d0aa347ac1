package dev.assay.grammar.make;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grammar.Grammar;
import dev.assay.grammar.tree.Outline;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HardShapeTest {
  private static final String GRAPH =
      "INT(2, 6, n) SPACE INT(1, 9, m) NEWLINE REPI(i, m) INT(1, n, u[i]) SPACE INT(1, n, v[i])"
          + " SPACE INT(1, 99) NEWLINE END ASSERT(UNIQUE(u, v))";

  private static String hard(String grammar, Family family) throws IOException {
    return new GrammarGenerator(new Outline(Grammar.parse("g", grammar)), List.of())
        .hard(new HardShape(family, Map.of(), HardShape.Sizes.EVEN), 1000, new Random(1))
        .orElseThrow()
        .replace('\n', '|');
  }

  @ParameterizedTest
  @CsvSource({
    "SORTED, 1 2 3 4 5",
    "REVERSED, 5 4 3 2 1",
    "ORGAN_PIPE, 1 3 5 4 2",
    "ZIGZAG, 1 5 2 4 3"
  })
  void sequencesArePermutationsOfOneCaseAtFullSize(Family family, String values)
      throws IOException {
    assertThat(
            hard(
                "INT(1, 9, t) NEWLINE REP(t) INT(1, 5, n) NEWLINE REP(n, SPACE) INT(1, n) END"
                    + " NEWLINE END",
                family))
        .isEqualTo("1|5|" + values + "|");
  }

  @ParameterizedTest
  @CsvSource({
    "PATH, 1 2 1|2 3 1|3 4 1|4 5 1|5 6 1|",
    "STAR, 1 2 1|1 3 1|1 4 1|",
    "FAN, 1 6 16|1 5 13|1 4 10|1 3 7|1 2 4|2 3 1|"
  })
  void graphsHaveTheirShape(Family family, String edges) throws IOException {
    assertThat(hard(GRAPH, family)).startsWith("6 9|" + edges);
  }

  @Test
  void aGridIsAlsoMadeTallAndWide() throws IOException {
    Outline grid =
        new Outline(
            Grammar.parse(
                "g",
                "INT(1, 500, r) SPACE INT(1, 500, c) NEWLINE REP(r) REP(c, SPACE) INT(0, 1) END"
                    + " NEWLINE END"));
    GrammarGenerator generator = new GrammarGenerator(grid, List.of());
    assertThat(HardShape.allOf(grid))
        .map(
            shape ->
                generator
                    .hard(shape, 900, new Random(1))
                    .orElseThrow()
                    .lines()
                    .findFirst()
                    .orElseThrow())
        .containsOnly("30 30", "300 3", "3 300");
  }

  @Test
  void stringsAreAsLongAsAllowed() throws IOException {
    assertThat(hard("REGEX(\"[a-z]{1,8}\") NEWLINE", Family.THUE_MORSE)).isEqualTo("abbabaab|");
  }
}
