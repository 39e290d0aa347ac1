package dev.assay.store;

import static java.util.Objects.requireNonNull;

import dev.assay.model.AssayException;
import dev.assay.model.Folders;
import dev.assay.model.Texts;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The H2 file of a workspace, open for one process. One thread at a time may use it, over one
 * connection and with no write delay: only so does every commit survive a kill whole.
 */
public final class Database implements Closeable {
  private static final String OPTIONS =
      ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0;MAX_COMPACT_TIME=0;AUTO_COMPACT_FILL_RATE=0;QUERY_CACHE_SIZE=64";

  /** Each commit leaves dead pages, so the file is rewritten after every so many runs. */
  private static final int RUNS_BETWEEN_COMPACTIONS = 20;

  private final Path state;
  private final StateLock lock;
  private final Connection connection;
  private final DataSource source;
  private final JdbcTemplate jdbc;
  private final PlatformTransactionManager transactions;
  private int lastRun;
  private boolean compact;

  private Database(Path state, StateLock lock, Connection connection, int lastRun) {
    this.state = state;
    this.lock = lock;
    this.connection = connection;
    this.lastRun = lastRun;
    source = new SingleConnectionDataSource(connection, false);
    jdbc = new JdbcTemplate(source);
    transactions = new DataSourceTransactionManager(source);
  }

  /** The cause of a refusal that will pass once another process has ended. */
  public static final class InUse extends Exception {}

  /** A state folder that this process has to itself, before its database is opened. */
  public static final class Claim implements Closeable {
    private final Path state;
    private final StateLock lock;

    public Claim(Path state) throws IOException {
      if (state.toString().matches(".*[;\\\\].*")) {
        throw AssayException.usage(
            "the database cannot lie in "
                + state
                + ", as H2 takes no ';' or '\\' in a path; give another --state folder");
      }
      this.state = state;
      lock = StateLock.acquire(state);
      Folders.delete(temp());
      Files.createDirectory(
          temp(),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** A folder that is emptied when the claim ends, or after a kill when the next one begins. */
    public Path temp() {
      return state.resolve("tmp");
    }

    public Database open() throws IOException {
      return Database.open(state, lock);
    }

    @Override
    public void close() throws IOException {
      try (lock) {
        Folders.delete(temp());
      }
    }
  }

  public static boolean existsIn(Path state) {
    return Files.exists(file(state));
  }

  static Path file(Path state) {
    return state.resolve("assay.mv.db");
  }

  static Connection connect(Path folder, String options) throws SQLException {
    return requireNonNull(
        new org.h2.Driver()
            .connect("jdbc:h2:file:" + folder.resolve("assay") + options, new Properties()));
  }

  private static Database open(Path state, StateLock lock) throws IOException {
    if (!existsIn(state)) {
      create(state, lock);
    } else if (!Files.isWritable(file(state))) {
      throw new AccessDeniedException(file(state).toString());
    }
    StateLock.Memory memory = lock.read();
    boolean asLeft = memory.stamp().equals(stamp(state));
    Connection connection = null;
    try {
      if (!asLeft) {
        if (Files.size(file(state)) == 0) {
          throw new SQLException("it is empty");
        }
        try (Connection reader =
            connect(state, ";ACCESS_MODE_DATA=r;TRACE_LEVEL_FILE=0;DB_CLOSE_ON_EXIT=FALSE")) {
          Schema.inspect(reader, file(state), memory.lastRun());
        }
      }
      lock.write(new StateLock.Memory(memory.lastRun(), ""));
      connection = connect(state, OPTIONS);
      if (!asLeft) {
        Schema.mend(connection);
      }
      return new Database(state, lock, connection, memory.lastRun());
    } catch (SQLException e) {
      abandon(connection, e);
      throw AssayException.grader(
          "the database "
              + Folders.shown(file(state))
              + " is damaged or unreadable, and was kept as it is: "
              + Texts.cut(Texts.firstLine(String.valueOf(e.getMessage())), 200)
              + "\nRestore it from a backup, or move it away to start afresh.",
          e);
    }
  }

  private static void abandon(@Nullable Connection connection, SQLException cause) {
    try (Statement statement = connection == null ? null : connection.createStatement()) {
      if (statement != null) {
        statement.execute("SHUTDOWN IMMEDIATELY");
      }
    } catch (SQLException e) {
      cause.addSuppressed(e);
    }
  }

  /** The file is made elsewhere and moved in, so that a kill never leaves half a schema. */
  private static void create(Path state, StateLock lock) throws IOException {
    Path draft = Files.createTempDirectory(state.resolve("tmp"), "database");
    try {
      EmptyDatabase.makeIn(draft);
    } catch (SQLException e) {
      throw AssayException.grader("cannot create the database in " + Folders.shown(state), e);
    }
    lock.write(new StateLock.Memory(0, stamp(draft)));
    Files.move(file(draft), file(state), StandardCopyOption.ATOMIC_MOVE);
  }

  private static String stamp(Path state) throws IOException {
    return Schema.VERSION
        + "/"
        + Files.size(file(state))
        + "/"
        + Files.getLastModifiedTime(file(state)).to(TimeUnit.NANOSECONDS);
  }

  public DataSource dataSource() {
    return source;
  }

  public PlatformTransactionManager transactionManager() {
    return transactions;
  }

  JdbcTemplate jdbc() {
    return jdbc;
  }

  void atomically(Runnable work) {
    new TransactionTemplate(transactions).executeWithoutResult(status -> work.run());
  }

  /** Notes a run that has been committed, whose loss would therefore be damage. */
  void remember(int run) throws IOException {
    lastRun = run;
    compact |= run % RUNS_BETWEEN_COMPACTIONS == 0;
    lock.write(new StateLock.Memory(run, ""));
  }

  void compactOnClose() {
    compact = true;
  }

  @Override
  public void close() throws IOException {
    try (connection;
        Statement statement = connection.createStatement()) {
      // Compacting writes a copy, which needs room.
      boolean room =
          compact && Files.getFileStore(state).getUsableSpace() > Files.size(file(state));
      statement.execute(room ? "SHUTDOWN COMPACT" : "SHUTDOWN");
    } catch (SQLException e) {
      throw AssayException.grader("cannot close the database " + Folders.shown(file(state)), e);
    }
    lock.write(new StateLock.Memory(lastRun, stamp(state)));
  }
}
