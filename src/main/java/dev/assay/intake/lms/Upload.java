package dev.assay.intake.lms;

import dev.assay.io.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One thing that a student uploaded, unpacked into a folder of its own.
 *
 * @param order grows with each upload; 0 where the system keeps only the latest hand-in
 * @param language that of its first source file, if it has one
 * @param text its source, if it is a single file
 */
record Upload(String name, long order, Path folder, Optional<String> language, String text) {
  private static final Pattern MAIN = Pattern.compile("\\b(int|void|fn|func|fun)\\s+main\\s*\\(");
  private static final Pattern SCRIPT = Pattern.compile("(?i).*\\.(py[23]?|js)");

  /** Canvas adds -1, -2 and so on to a name that was handed in before. */
  static String originalName(String name, long order) {
    return order == 0 ? name : name.replaceFirst("-\\d+(\\.[^.]+)$", "$1");
  }

  static boolean isZip(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".zip");
  }

  /**
   * Whether this belongs to an earlier hand-in than the newer uploads that count. A download does
   * not say, so it goes by what cannot be part of one program with them.
   */
  boolean isReplacedBy(List<Upload> newer) {
    List<Upload> sources = newer.stream().filter(other -> other.language.isPresent()).toList();
    if (order == 0
        || newer.stream().map(Upload::originalName).anyMatch(originalName()::equalsIgnoreCase)) {
      return order != 0;
    } else if (language.isEmpty() || sources.isEmpty()) {
      return false;
    } else if (isZip(name)
        || isZip(sources.get(0).name)
        || !language.equals(sources.get(0).language)) {
      return true;
    }
    return SCRIPT.matcher(name).matches()
        ? sources.stream().noneMatch(other -> imports(other) || other.imports(this))
        : MAIN.matcher(text).find()
            && sources.stream().anyMatch(other -> MAIN.matcher(other.text).find());
  }

  private String originalName() {
    return originalName(name, order);
  }

  private boolean imports(Upload other) {
    String module = Pattern.quote(Folders.stem(other.originalName()));
    return Pattern.compile("\\b(import|from|require)\\b.*\\b" + module + "\\b")
        .matcher(text)
        .find();
  }
}
