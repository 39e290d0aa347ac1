package dev.assay.judge.divide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.format.OutputLayout;
import dev.assay.format.found.InputLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DivisionCacheTest {
  @TempDir Path builds;

  @Test
  void aDivisionComesBackUnlessAnyByteIsDamaged() throws IOException {
    InputLayout layout = new InputLayout("", "\n", List.of(1, 2, 3), "", "0\n");
    Division division =
        new Division(layout.answeredIn(new OutputLayout.Varying(List.of(2, 1, 2))), "");
    DivisionCache cache = new DivisionCache(builds);
    assertThat(cache.get("a")).isEmpty();
    cache.put("a", division);
    assertThat(cache.get("a")).contains(division);

    Path file = builds.resolve("cases-a");
    byte[] sound = Files.readAllBytes(file);
    for (int i = 0; i < sound.length; i++) {
      byte[] damaged = sound.clone();
      damaged[i] ^= 1;
      Files.write(file, damaged);
      assertThat(cache.get("a").orElse(division)).isEqualTo(division);
    }
  }
}
