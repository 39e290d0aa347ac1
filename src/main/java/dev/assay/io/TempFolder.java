package dev.assay.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder for one command that needs no workspace to itself. */
public final class TempFolder implements Closeable {
  private final Path path;

  public TempFolder(StopSignal stopSignal) throws IOException {
    stopSignal.delayExit();
    path = Files.createTempDirectory("assay").toRealPath();
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    Folders.delete(path);
  }
}
