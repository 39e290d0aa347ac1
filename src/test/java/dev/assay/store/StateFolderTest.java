package dev.assay.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.io.AssayException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateFolderTest {
  @TempDir Path state;

  @Test
  void theTempFolderIsPrivateAndStartsAndEndsEmpty() throws IOException {
    Files.writeString(Files.createDirectories(state.resolve("tmp/left")).resolve("by-a-kill"), "x");
    try (StateFolder folder = new StateFolder(state)) {
      assertThat(folder.temp()).isEqualTo(state.resolve("tmp")).isEmptyDirectory();
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.temp())))
          .isEqualTo("rwx------");
      Files.writeString(folder.temp().resolve("spool"), "x");
    }
    assertThat(state.resolve("tmp")).doesNotExist();
  }

  @Test
  void theNewestMemoryOutlivesTheProcess() throws IOException {
    try (StateFolder folder = new StateFolder(state)) {
      assertThat(folder.recall()).isEqualTo(new StateFolder.Memory(0, "", ""));
      folder.remember(new StateFolder.Memory(123, "a/long/stamp", "digest"));
      folder.remember(new StateFolder.Memory(7, "short", "ab"));
    }
    try (StateFolder folder = new StateFolder(state)) {
      assertThat(folder.recall()).isEqualTo(new StateFolder.Memory(7, "short", "ab"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a;b", "a\\b"})
  void aPathThatH2WouldMisreadIsRefused(String name) {
    assertThatThrownBy(() -> new StateFolder(state.resolve(name)))
        .isInstanceOf(AssayException.class)
        .hasMessageContaining("give another --state folder");
    assertThat(state).isEmptyDirectory();
  }
}
