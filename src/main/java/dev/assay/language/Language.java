package dev.assay.language;

import dev.assay.io.Folders;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * How to build and start programs of one language; docs/languages.md explains each part. Patterns
 * are kept as text, and are empty where they do not apply.
 */
public record Language(
    String id,
    String name,
    List<String> extensions,
    String shebang,
    Tool tool,
    Commands commands,
    Entry entry,
    Symptoms symptoms,
    String sample) {

  /** The compiler or interpreter, and what else must be visible for it to work. */
  public record Tool(
      String command,
      List<String> locate,
      List<String> version,
      List<String> mounts,
      List<String> uses) {}

  /** Command lines with placeholders. */
  public record Commands(
      List<String> compile,
      String precompiledHeader,
      List<String> run,
      List<String> environment,
      int memoryOverheadMib) {}

  /** How to tell the main file among several. */
  public record Entry(List<String> names, String pattern) {}

  /** What standard error shows when memory ran out, and when an exception went uncaught. */
  public record Symptoms(String outOfMemory, String uncaught) {}

  /** Highest if a file has the shebang line that this language asks for, lowest if it lacks it. */
  int fit(String firstLine) {
    if (shebang.isEmpty()) {
      return 0;
    }
    return firstLine.startsWith("#!") && Pattern.compile(shebang).matcher(firstLine).find()
        ? 1
        : -1;
  }

  boolean isSource(String file) {
    return extensions.contains(Folders.extension(file))
        || extensions.contains(Folders.extension(file).toLowerCase(Locale.ROOT));
  }
}
