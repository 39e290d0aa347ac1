package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.batch.Interruption;
import dev.assay.model.AssayException;
import dev.assay.model.Texts;
import java.io.IOException;
import java.io.PrintStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns whatever went wrong into a message and an exit status. */
final class Faults {
  private Faults() {}

  static int report(Throwable thrown, Terminal terminal, boolean verbose) {
    if (verbose) {
      thrown.printStackTrace(new PrintStream(terminal.err(), true, UTF_8));
    }
    List<Throwable> chain = new ArrayList<>();
    collect(thrown, chain);
    Optional<Interruption.Stopped> stopped = first(chain, Interruption.Stopped.class);
    if (stopped.isPresent() || terminal.interruption().isRequested()) {
      terminal.say(stopped.map(Throwable::getMessage).orElse("interrupted"));
      return ExitStatus.INTERRUPTED;
    } else if (chain.stream()
        .anyMatch(
            cause ->
                String.valueOf(cause.getMessage())
                    .matches("(?s).*(No space left on device|Disk quota exceeded).*"))) {
      terminal.say("the disk is full (no space left on device)");
      return ExitStatus.GRADER_FAULT;
    }
    Optional<AssayException> known = first(chain, AssayException.class);
    terminal.say(
        known
            .map(AssayException::getMessage)
            .or(
                () ->
                    first(chain, OutOfMemoryError.class)
                        .map(error -> "out of memory; give Assay more with ASSAY_JAVA_OPTS=-Xmx4g"))
            .or(
                () ->
                    first(chain, SQLException.class)
                        .map(
                            error ->
                                "the database failed, and was kept: "
                                    + Texts.cut(
                                        Texts.firstLine(String.valueOf(error.getMessage())), 300)))
            .or(() -> first(chain, IOException.class).map(Texts::fileAndCause))
            .orElse("internal error: " + chain.get(chain.size() - 1) + "; --verbose shows where"));
    return known.isPresent() && !known.get().isGraderFault()
        ? ExitStatus.CANNOT_START
        : ExitStatus.GRADER_FAULT;
  }

  private static void collect(@Nullable Throwable thrown, List<Throwable> chain) {
    if (thrown != null && !chain.contains(thrown)) {
      chain.add(thrown);
      collect(thrown.getCause(), chain);
      for (Throwable suppressed : thrown.getSuppressed()) {
        collect(suppressed, chain);
      }
    }
  }

  private static <T> Optional<T> first(List<Throwable> chain, Class<T> type) {
    return chain.stream().filter(type::isInstance).map(type::cast).findFirst();
  }
}
