package dev.assay.intake.files;

import dev.assay.io.Globs;
import dev.assay.io.YamlNode;
import dev.assay.model.ProgramSource;
import dev.assay.model.SubmissionRules;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Reads the kinds of value that several settings share. */
public final class Settings {
  /** The most seconds that any time limit may be. */
  public static final int MAX_SECONDS = 86_400;

  public static final int MAX_MEMORY_MIB = 1 << 20;
  public static final int MAX_OUTPUT_MIB = 4096;

  private Settings() {}

  public static int millis(YamlNode seconds) {
    return (int) Math.round(1000 * seconds.number(0.001, MAX_SECONDS));
  }

  public static OptionalInt optional(YamlNode node, int most) {
    return node.isPresent() ? OptionalInt.of(node.whole(1, most)) : OptionalInt.empty();
  }

  /** The helper program at a path relative to its problem, if the setting is there. */
  public static @Nullable ProgramSource helper(YamlNode node, Path problem) {
    return node.isPresent() ? ProgramSource.helper(path(node, problem), Map.of()) : null;
  }

  /** The rules that the keys {@code entry} and {@code ignore} of an assay.yaml give. */
  public static SubmissionRules rules(
      YamlNode yaml, @Nullable Path includes, Set<String> notDrivers) {
    for (YamlNode glob : yaml.get("ignore").items()) {
      try {
        Globs.anywhere(glob.text());
      } catch (PatternSyntaxException e) {
        throw glob.fault("has '" + glob.text() + "', which is no pattern: " + e.getDescription());
      }
    }
    YamlNode entry = yaml.get("entry");
    return new SubmissionRules(
        includes, notDrivers, entry.isPresent() ? entry.text() : null, yaml.get("ignore").texts());
  }

  public static Path path(YamlNode node, Path problem) {
    try {
      return problem.resolve(node.text()).normalize();
    } catch (InvalidPathException e) {
      throw node.fault("is not a path");
    }
  }
}
