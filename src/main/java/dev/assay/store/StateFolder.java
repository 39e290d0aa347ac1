package dev.assay.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.assay.io.AssayException;
import dev.assay.io.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A state folder that this process has to itself. Its lock file also remembers what the database
 * held when last seen, as H2 opens a file that has lost its end as if those commits had never been
 * made.
 */
public final class StateFolder implements Closeable {
  private static final String LOCK = "lock";
  private static final int MEMORY_BYTES = 128;

  private final Path path;
  private final FileChannel lock;

  /**
   * What was last known of the database.
   *
   * @param stamp its {@link DatabaseFile#stamp} when it was closed; empty while it is open
   * @param digest its {@link RunListDigest} when it was closed; empty while it is open
   */
  record Memory(int lastRun, String stamp, String digest) {
    static Memory whileOpen(int lastRun) {
      return new Memory(lastRun, "", "");
    }
  }

  /** The cause of a refusal that will pass once another process has ended. */
  public static final class InUse extends Exception {}

  public StateFolder(Path path) throws IOException {
    if (path.toString().matches(".*[;\\\\].*")) {
      throw AssayException.usage(
          "the database cannot lie in "
              + path
              + ", as H2 takes no ';' or '\\' in a path; give another --state folder");
    }
    this.path = Files.createDirectories(path);
    lock =
        FileChannel.open(
            path.resolve(LOCK),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw AssayException.usage(
          "the workspace is in use: another assay has " + Folders.shown(path) + " open",
          new InUse());
    }
    Folders.delete(temp());
    Files.createDirectory(
        temp(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  /** Copies the database of a state folder, which another process may be using, into a new one. */
  static StateFolder copyOf(Path original, Path copy) throws IOException {
    PausableFiles.whilePaused(
        original,
        () -> {
          if (Files.exists(original.resolve(LOCK))) {
            Files.write(copy.resolve(LOCK), Files.readAllBytes(original.resolve(LOCK)));
          }
          return Files.copy(
              DatabaseFile.in(original), DatabaseFile.in(copy), StandardCopyOption.COPY_ATTRIBUTES);
        });
    Files.setPosixFilePermissions(
        DatabaseFile.in(copy), PosixFilePermissions.fromString("rw-------"));
    return new StateFolder(copy);
  }

  Path path() {
    return path;
  }

  /** A folder that is emptied on closing, or after a kill when the state folder is next opened. */
  public Path temp() {
    return path.resolve("tmp");
  }

  Memory recall() throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(MEMORY_BYTES);
    lock.read(buffer, 0);
    Matcher fields =
        Pattern.compile("(\\d{1,9}) (\\S*) ?(\\S*)").matcher(new String(buffer.array(), US_ASCII));
    return fields.lookingAt()
        ? new Memory(Integer.parseInt(fields.group(1)), fields.group(2), fields.group(3))
        : Memory.whileOpen(0);
  }

  /** Overwrites in place, which works on a full disk too. */
  void remember(Memory memory) throws IOException {
    String text = memory.lastRun() + " " + memory.stamp() + " " + memory.digest();
    String line = text + " ".repeat(MEMORY_BYTES - 1 - text.length()) + "\n";
    lock.write(ByteBuffer.wrap(line.getBytes(US_ASCII)), 0);
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      Folders.delete(temp());
    }
  }
}
