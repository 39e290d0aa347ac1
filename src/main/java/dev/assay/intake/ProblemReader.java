package dev.assay.intake;

import dev.assay.model.Notice;
import dev.assay.model.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads the problems of one format. Each reader is listed in {@link ProblemFinder}. */
public interface ProblemReader {
  /** Whether a folder has the files that mark a problem of this format. */
  boolean recognises(Path folder);

  /** Reads a problem. Settings that make it unusable throw an {@link AssayException}. */
  Problem read(Location location) throws IOException;

  /**
   * Where a problem is, and where to report what is odd about it.
   *
   * @param answerFolder its folder under {@code expected/}, for formats that keep answers apart
   */
  record Location(String name, Path folder, Path answerFolder, Consumer<Notice> notices) {
    public void warn(String message) {
      notices.accept(Notice.warning(name, message));
    }

    public void fail(String message) {
      notices.accept(new Notice(Notice.Level.FAILURE, name, message));
    }
  }
}
