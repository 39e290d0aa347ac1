package dev.assay.cli;

import dev.assay.batch.Interruption;
import dev.assay.model.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder for one command that needs no workspace to itself. */
final class TempFolder implements Closeable {
  private final Path path;

  TempFolder(Interruption interruption) throws IOException {
    interruption.heed();
    path = Files.createTempDirectory("assay").toRealPath();
  }

  Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    Folders.delete(path);
  }
}
