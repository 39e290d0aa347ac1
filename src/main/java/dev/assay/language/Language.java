package dev.assay.language;

import dev.assay.io.Folders;
import java.util.List;
import java.util.Locale;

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

  /** The language of helpers that bring their own build and run scripts. */
  static final Language SCRIPTS =
      new Language(
          Languages.SCRIPTS,
          "build and run scripts",
          List.of(),
          "",
          new Tool("sh", List.of(), List.of(), List.of(), List.of("c", "cpp", "python3", "java")),
          new Commands(
              List.of(
                  "{tool}",
                  "-c",
                  "if [ -e build ]; then ./build || exit; fi; [ -e run ] || { echo 'there is no run"
                      + " script'; exit 1; }"),
              "",
              List.of("{dir}/run"),
              List.of(),
              0),
          new Entry(List.of(), ""),
          new Symptoms("", "Traceback \\(most recent call last\\)|Exception in thread"),
          "");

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

  boolean isSource(String file) {
    return extensions.contains(Folders.extension(file))
        || extensions.contains(Folders.extension(file).toLowerCase(Locale.ROOT));
  }
}
