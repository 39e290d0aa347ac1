package dev.assay.model;

import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A program as it lies on disk.
 *
 * @param path a file or a folder
 * @param helper a checker, validator or generator: these may have build and run scripts, and see
 *     the headers beside them
 * @param includes a folder with a folder of files to add for each language
 * @param constants what replaces each {@code {{name}}} in the source
 */
public record ProgramSource(
    Path path,
    boolean helper,
    @Nullable String language,
    @Nullable String entry,
    @Nullable Path includes,
    Map<String, String> constants) {

  public static ProgramSource solution(Path path) {
    return new ProgramSource(path, false, null, null, null, Map.of());
  }

  public static ProgramSource helper(Path path, Map<String, String> constants) {
    return new ProgramSource(path, true, null, null, null, constants);
  }

  /** Replaces the constants in a text; unknown ones stay. */
  public static String expand(String text, Map<String, String> constants) {
    return Pattern.compile("\\{\\{([\\w.]+)}}")
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(constants.getOrDefault(match.group(1), match.group())));
  }
}
