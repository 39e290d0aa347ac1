package dev.assay.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.assay.model.AssayException;
import dev.assay.model.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps a second process out of a state folder. The lock file also remembers what the database held
 * when last seen, as H2 opens a file that has lost its end as if those commits had never been made.
 */
final class StateLock implements Closeable {
  private static final int RECORD_BYTES = 128;

  private final FileChannel channel;

  /**
   * What was last known of the database.
   *
   * @param stamp its size, date and schema version when it was closed; empty if it never was
   */
  record Memory(int lastRun, String stamp) {}

  private StateLock(FileChannel channel) {
    this.channel = channel;
  }

  static StateLock acquire(Path state) throws IOException {
    FileChannel channel =
        FileChannel.open(
            Files.createDirectories(state).resolve("lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE);
    if (channel.tryLock() == null) {
      channel.close();
      throw AssayException.usage(
          "the workspace is in use: another assay has " + Folders.shown(state) + " open",
          new Database.InUse());
    }
    return new StateLock(channel);
  }

  Memory read() throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(RECORD_BYTES);
    channel.read(buffer, 0);
    Matcher fields =
        Pattern.compile("(\\d{1,9}) (\\S*)").matcher(new String(buffer.array(), US_ASCII));
    return fields.lookingAt()
        ? new Memory(Integer.parseInt(fields.group(1)), fields.group(2))
        : new Memory(0, "");
  }

  /** Overwrites in place, which works on a full disk too. */
  void write(Memory memory) throws IOException {
    String text = memory.lastRun() + " " + memory.stamp();
    channel.write(
        ByteBuffer.wrap(
            (text + " ".repeat(RECORD_BYTES - 1 - text.length()) + "\n").getBytes(US_ASCII)),
        0);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
