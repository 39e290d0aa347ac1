package dev.assay.batch.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.model.Content;
import dev.assay.model.Data;
import dev.assay.model.Folders;
import dev.assay.model.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.InvalidClassException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WireTest {
  @TempDir Path folder;

  @Test
  void onlyAllowedClassesAreRead() throws IOException {
    Limits limits = new Limits(1, 2, 3);
    assertThat(Wire.decode(Wire.encode(limits), Limits.class)).isEqualTo(limits);
    assertThatThrownBy(
            () ->
                Wire.decode(
                    Wire.encode(new ArrayList<>(List.of(new HashMap<String, String>()))),
                    Object.class))
        .isInstanceOf(InvalidClassException.class);
  }

  @Test
  void theCacheDropsWhatWasUsedLongestAgoButNothingInUse() throws IOException {
    ContentCache cache = new ContentCache(folder, 25);
    List<Content> all = new ArrayList<>();
    for (String letter : List.of("a", "b", "c", "d")) {
      Content content = Content.of(Data.of(letter.repeat(10)));
      Closeable held =
          cache.hold(
              List.of(content), (wanted, out) -> out.write(letter.repeat(10).getBytes(UTF_8)));
      if (!all.isEmpty()) {
        held.close();
      }
      all.add(content);
    }
    assertThat(Folders.list(folder))
        .extracting(Folders::name)
        .containsExactlyInAnyOrder(all.get(0).hash(), all.get(3).hash());
    assertThatThrownBy(() -> cache.hold(List.of(all.get(1)), (wanted, out) -> out.write(0)))
        .isInstanceOf(Shift.Undeliverable.class);
  }
}
