package dev.assay.language;

import dev.assay.io.Folders;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Names the class that Kotlin's compiler puts a file's {@code main} in. */
final class KotlinClass {
  static final String PLACEHOLDER = "{kotlin_class}";

  private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([\\w.`]+)");
  private static final Pattern JVM_NAME = Pattern.compile("@file:JvmName\\(\"(\\w+)\"\\)");
  private static final Pattern STATIC_MAIN = Pattern.compile("@JvmStatic\\s+fun\\s+main\\b");
  private static final Pattern TOP_CLASS =
      Pattern.compile("(?m)^(?:\\w+ )*(?<!companion )(?:class|object)\\s+(\\w+)");

  private KotlinClass() {}

  static String of(String file, String text) {
    Matcher inPackage = PACKAGE.matcher(text);
    return (inPackage.find() ? inPackage.group(1).replace("`", "") + "." : "")
        + simpleName(file, text);
  }

  private static String simpleName(String file, String text) {
    Matcher main = STATIC_MAIN.matcher(text);
    List<MatchResult> owners =
        main.find()
            ? TOP_CLASS.matcher(text.substring(0, main.start())).results().toList()
            : List.of();
    Matcher renamed = JVM_NAME.matcher(text);
    if (!owners.isEmpty()) {
      return owners.get(owners.size() - 1).group(1);
    } else if (renamed.find()) {
      return renamed.group(1);
    }
    String stem = Folders.stem(SourceSet.baseName(file)).replaceAll("[^\\p{L}\\p{N}]", "_");
    return StringUtils.capitalize(stem.replaceFirst("^(?=\\p{N})", "_")) + "Kt";
  }
}
