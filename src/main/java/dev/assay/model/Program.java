package dev.assay.model;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program's source files, by content.
 *
 * @param entry the file or class to start, where the source names one
 */
public record Program(String language, List<File> files, @Nullable String entry)
    implements Serializable {
  /** A file under the name that the program sees. */
  public record File(String name, Content content) implements Serializable {}
}
