package dev.assay.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.function.IOSupplier;

/** Lets processes take turns at short pieces of work. */
public final class FileLocks {
  private FileLocks() {}

  /** Waits until no other process holds the lock file, and holds it during the work. */
  public static <T> T holding(Path lockFile, IOSupplier<T> work) throws IOException {
    try (FileChannel channel =
            FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        FileLock lock = channel.lock()) {
      return work.get();
    }
  }
}
