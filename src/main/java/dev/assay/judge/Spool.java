package dev.assay.judge;

import dev.assay.model.Bytes;
import dev.assay.model.Data;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Bytes that are written once and then read: in memory while they are few, else in a file. */
public final class Spool extends OutputStream {
  private static final int MOST_IN_MEMORY = 1 << 20;

  private final Path temp;
  private final Bytes pending = new Bytes();
  private @Nullable Path file;

  public Spool(Path temp) {
    this.temp = temp;
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b});
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    pending.write(bytes, from, length);
    if (pending.size() > MOST_IN_MEMORY) {
      spill();
    }
  }

  private Path spill() throws IOException {
    if (file == null) {
      file = Files.createTempFile(temp, "spool", "");
    }
    Files.write(file, pending.toArray(), StandardOpenOption.APPEND);
    pending.clear();
    return file;
  }

  public Data data() throws IOException {
    return file == null ? Data.of(pending.toArray()) : Data.of(spill());
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      Files.deleteIfExists(file);
    }
  }
}
