package dev.assay.io;

import java.nio.file.FileSystems;
import java.nio.file.PathMatcher;

/** Patterns for the files of a program. */
public final class Globs {
  private Globs() {}

  /** Matches a relative path, or its end. Throws {@link PatternSyntaxException} for a bad glob. */
  public static PathMatcher anywhere(String glob) {
    // A folder is matched itself, so that nothing in it is read.
    String own = glob.replaceFirst("^\\./", "").replaceFirst("/(\\*\\*)?$", "");
    PathMatcher whole = FileSystems.getDefault().getPathMatcher("glob:" + own);
    PathMatcher end = FileSystems.getDefault().getPathMatcher("glob:**/" + own);
    return path -> whole.matches(path) || end.matches(path);
  }
}
