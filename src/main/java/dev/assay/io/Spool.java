package dev.assay.io;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.DeferredFileOutputStream;
import org.jspecify.annotations.Nullable;

/** Bytes that were written once, held in memory while they are few and else in a file. */
public record Spool(Data data, @Nullable Path file) implements Closeable {
  private static final int MOST_IN_MEMORY = 1 << 20;

  public static Spool of(Path temp, IOConsumer<OutputStream> writer) throws IOException {
    DeferredFileOutputStream bytes =
        DeferredFileOutputStream.builder()
            .setThreshold(MOST_IN_MEMORY)
            .setDirectory(temp)
            .setPrefix("spool")
            .get();
    try (OutputStream out = new BufferedOutputStream(bytes)) {
      writer.accept(out);
    } catch (IOException e) {
      new Spool(Data.EMPTY, bytes.getPath()).close();
      throw e;
    }
    Path file = bytes.getPath();
    return new Spool(file == null ? Data.of(bytes.getData()) : Data.of(file), file);
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      Files.deleteIfExists(file);
    }
  }
}
