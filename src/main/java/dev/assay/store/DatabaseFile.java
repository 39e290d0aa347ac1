package dev.assay.store;

import static java.util.Objects.requireNonNull;

import dev.assay.io.AssayException;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.h2.tools.RunScript;

/** Makes, checks and upgrades the H2 file, which it replaces only by an atomic rename. */
final class DatabaseFile {
  private DatabaseFile() {}

  static Path in(Path folder) {
    return folder.resolve("assay.mv.db");
  }

  static Connection connect(Path folder, String options) throws SQLException {
    String url =
        "jdbc:h2:"
            + PausableFiles.name(folder.resolve("assay"))
            + ";TRACE_LEVEL_FILE=0;DB_CLOSE_ON_EXIT=FALSE;MAX_COMPACT_TIME=0"
            + options;
    return requireNonNull(new org.h2.Driver().connect(url, new Properties()));
  }

  /** Changes with every write to the file, and with the schema version that this code knows. */
  static String stamp(Path folder) throws IOException {
    long modified = Files.getLastModifiedTime(in(folder)).to(TimeUnit.NANOSECONDS);
    return Schema.VERSION + "/" + Files.size(in(folder)) + "/" + modified;
  }

  static void create(StateFolder state) throws IOException {
    Path draft = Files.createTempDirectory(state.temp(), "database");
    try {
      EmptyDatabase.makeIn(draft);
    } catch (SQLException e) {
      throw AssayException.grader(
          "cannot create the database in " + Folders.shown(state.path()), e);
    }
    state.remember(new StateFolder.Memory(0, stamp(draft), ""));
    Files.move(in(draft), in(state.path()), StandardCopyOption.ATOMIC_MOVE);
  }

  /** Checks the file without writing to it, and gives its schema version. */
  static int inspect(Path folder, Path shownAs, StateFolder.Memory memory)
      throws IOException, SQLException {
    if (Files.size(in(folder)) == 0) {
      throw new SQLException("it is empty");
    }
    try (Connection reader = connect(folder, ";ACCESS_MODE_DATA=r")) {
      return Schema.inspect(reader, shownAs, memory);
    }
  }

  /** Runs the script on a copy, which replaces the old file only once it is whole on the disk. */
  static void upgrade(StateFolder state, String script) throws IOException {
    Path draft = Files.createTempDirectory(state.temp(), "upgrade");
    Files.copy(in(state.path()), in(draft));
    try (Connection connection = connect(draft, "")) {
      RunScript.execute(connection, new StringReader(script));
      Schema.mend(connection);
    } catch (SQLException e) {
      throw AssayException.grader(
          "the database could not be upgraded, and was kept as it is: "
              + Texts.firstLine(String.valueOf(e.getMessage())),
          e);
    }
    Folders.sync(in(draft));
    Files.move(in(draft), in(state.path()), StandardCopyOption.ATOMIC_MOVE);
  }
}
