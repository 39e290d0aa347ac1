package dev.assay.store;

import dev.assay.io.Fingerprint;
import dev.assay.io.Resources;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.h2.tools.RunScript;

/** Makes a database with the schema and no runs. A copy is kept, as running the scripts is slow. */
final class EmptyDatabase {
  private static final String BATCH_TABLES = "/org/springframework/batch/core/schema-h2.sql";

  private EmptyDatabase() {}

  static void makeIn(Path folder) throws IOException, SQLException {
    String script =
        Resources.text(EmptyDatabase.class, BATCH_TABLES) + "\n" + Schema.scriptsAfter(0);
    String cache = System.getProperty("assay.cache");
    Path copy = cache == null ? null : Path.of(cache, "database-" + Fingerprint.of(script));
    if (copy != null && restore(copy, DatabaseFile.in(folder))) {
      return;
    }
    try (Connection connection = DatabaseFile.connect(folder, "")) {
      RunScript.execute(connection, new StringReader(script));
    }
    if (copy != null) {
      keep(Files.readAllBytes(DatabaseFile.in(folder)), copy);
    }
  }

  /** The copy ends in a checksum, so one that is torn or still being written is passed over. */
  private static boolean restore(Path copy, Path file) throws IOException {
    byte[] kept;
    try {
      kept = Files.readAllBytes(copy);
    } catch (IOException absent) {
      return false;
    }
    int length = kept.length - Long.BYTES;
    if (length <= 0 || ByteBuffer.wrap(kept).getLong(length) != checksum(kept, length)) {
      return false;
    }
    Files.write(file, Arrays.copyOf(kept, length));
    return true;
  }

  private static void keep(byte[] database, Path copy) {
    try {
      ByteBuffer sealed = ByteBuffer.allocate(database.length + Long.BYTES).put(database);
      Files.write(copy, sealed.putLong(checksum(database, database.length)).array());
    } catch (IOException e) {
      // Without the copy, the next new workspace only takes a little longer.
    }
  }

  private static long checksum(byte[] bytes, int length) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes, 0, length);
    return checksum.getValue();
  }
}
