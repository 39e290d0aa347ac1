package dev.assay.store;

import dev.assay.io.FileLocks;
import dev.assay.io.Folders;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import org.apache.commons.io.function.IOSupplier;
import org.h2.store.fs.FileBaseDefault;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;
import org.jspecify.annotations.Nullable;

/**
 * The file system that H2 writes through. Each write holds a lock, so another process that takes
 * the lock can copy the file as a kill would leave it, with every commit whole. It is public
 * because H2 makes its instances.
 */
public final class PausableFiles extends FilePathWrapper {
  private static final String SCHEME = "pausable";

  static {
    FilePath.register(new PausableFiles());
  }

  /** The name under which H2 opens a file through this class. */
  static String name(Path file) {
    return SCHEME + ":" + file;
  }

  /** Does some work while nothing is written to the database in a folder. */
  static <T> T whilePaused(Path folder, IOSupplier<T> work) throws IOException {
    return FileLocks.holding(folder.resolve("write.lock"), work);
  }

  @Override
  public String getScheme() {
    return SCHEME;
  }

  @Override
  public FileChannel open(String mode) throws IOException {
    FileChannel file = super.open(mode);
    Path folder = Folders.parent(Path.of(getBase().toString()));
    return new FileBaseDefault() {
      @Override
      public synchronized int write(ByteBuffer bytes, long position) throws IOException {
        return whilePaused(folder, () -> file.write(bytes, position));
      }

      @Override
      protected void implTruncate(long size) throws IOException {
        whilePaused(folder, () -> file.truncate(size));
      }

      @Override
      public synchronized int read(ByteBuffer bytes, long position) throws IOException {
        return file.read(bytes, position);
      }

      @Override
      public long size() throws IOException {
        return file.size();
      }

      @Override
      public void force(boolean metadata) throws IOException {
        file.force(metadata);
      }

      @Override
      public @Nullable FileLock tryLock(long position, long size, boolean shared)
          throws IOException {
        return file.tryLock(position, size, shared);
      }

      @Override
      protected void implCloseChannel() throws IOException {
        file.close();
      }
    };
  }
}
