package dev.assay.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.model.InMemoryRun;
import dev.assay.model.RunView;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegressionsTest {
  private static List<Long> regressed(String now, RunView... newestFirst) throws IOException {
    return Regressions.since(List.of(newestFirst).iterator(), InMemoryRun.ofCases(now))
        .first(100)
        .stream()
        .map(change -> change.place().caseNumber())
        .toList();
  }

  @Test
  void onlyCasesThatPassedAndNowFailCount() throws IOException {
    assertThat(regressed("a:AC b:WA c:TLE d:AC e:WA", InMemoryRun.ofCases("a:AC b:AC c:WA d:WA")))
        .containsExactly(2L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a:AC b:JE", "a:AC b:NO_ANSWER", "a:AC"})
  void aRunThatDidNotJudgeTheCaseIsLookedPast(String between) throws IOException {
    assertThat(
            regressed("a:AC b:WA", InMemoryRun.ofCases(between), InMemoryRun.ofCases("a:AC b:AC")))
        .containsExactly(2L);
  }

  @Test
  void aRunThatLacksTheProblemIsLookedPast() throws IOException {
    assertThat(regressed("a:WA", new InMemoryRun(), InMemoryRun.ofCases("a:AC")))
        .containsExactly(1L);
  }

  @Test
  void aKnownFailureIsNotFoundAgainWhileAnotherIsTraced() throws IOException {
    assertThat(
            regressed(
                "a:WA b:WA c:WA d:WA",
                InMemoryRun.ofCases("a:WA b:TLE c:AC d:JE"),
                InMemoryRun.ofCases("a:AC b:AC c:AC d:AC")))
        .containsExactly(3L, 4L);
  }

  @Test
  void olderRunsAreNotLoadedOnceEveryPastIsKnown() throws IOException {
    Iterator<InMemoryRun> earlier =
        List.of(InMemoryRun.ofCases("a:AC"), new InMemoryRun()).iterator();
    assertThat(Regressions.since(earlier, InMemoryRun.ofCases("a:WA")).summary())
        .isEqualTo("1 regressed");
    assertThat(earlier).hasNext();
  }
}
