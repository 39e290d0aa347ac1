package dev.assay.store;

import dev.assay.io.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.h2.tools.RunScript;

/** Makes a database with the schema and no runs. A copy is kept, as running the scripts is slow. */
final class EmptyDatabase {
  private static final String BATCH_TABLES = "/org/springframework/batch/core/schema-h2.sql";

  private EmptyDatabase() {}

  static void makeIn(Path folder) throws IOException, SQLException {
    String script =
        Resources.text(EmptyDatabase.class, BATCH_TABLES) + "\n" + Schema.scriptsAfter(0);
    String cache = System.getProperty("assay.cache");
    Path copy =
        cache == null
            ? null
            : Path.of(cache, "database-" + Schema.VERSION + "-" + script.hashCode());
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

  /** Gzip's checksum shows a copy that is torn or still being written, which is passed over. */
  private static boolean restore(Path copy, Path file) throws IOException {
    byte[] database;
    try (InputStream packed = Files.newInputStream(copy);
        InputStream in = new GZIPInputStream(packed)) {
      database = in.readAllBytes();
    } catch (IOException absent) {
      return false;
    }
    Files.write(file, database);
    return true;
  }

  private static void keep(byte[] database, Path copy) {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(copy))) {
      out.write(database);
    } catch (IOException e) {
      // Without the copy, the next new workspace only takes a little longer.
    }
  }
}
