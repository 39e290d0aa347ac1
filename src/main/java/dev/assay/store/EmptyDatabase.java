package dev.assay.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.model.Bytes;
import dev.assay.model.Resources;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import org.h2.tools.RunScript;

/** Makes a database with the schema and no runs. A copy is kept, as running the scripts is slow. */
final class EmptyDatabase {
  private static final List<String> SCRIPTS =
      List.of("/org/springframework/batch/core/schema-h2.sql", "schema-1.sql");

  private EmptyDatabase() {}

  static void makeIn(Path folder) throws IOException, SQLException {
    byte[] script = script();
    Optional<Path> copy =
        Optional.ofNullable(System.getProperty("assay.cache"))
            .map(cache -> Path.of(cache, "database-" + checksum(script, script.length)));
    if (copy.isPresent() && restore(copy.get(), Database.file(folder))) {
      return;
    }
    try (Connection connection =
        Database.connect(folder, ";TRACE_LEVEL_FILE=0;DB_CLOSE_ON_EXIT=FALSE;MAX_COMPACT_TIME=0")) {
      RunScript.execute(connection, new StringReader(new String(script, UTF_8)));
    }
    if (copy.isPresent()) {
      keep(Files.readAllBytes(Database.file(folder)), copy.get());
    }
  }

  private static byte[] script() {
    Bytes script = new Bytes();
    for (String name : SCRIPTS) {
      script.write(Resources.bytes(EmptyDatabase.class, name));
      script.write('\n');
    }
    return script.toArray();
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
      Files.write(
          copy,
          ByteBuffer.allocate(database.length + Long.BYTES)
              .put(database)
              .putLong(checksum(database, database.length))
              .array());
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
