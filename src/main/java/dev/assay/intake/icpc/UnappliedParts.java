package dev.assay.intake.icpc;

import dev.assay.intake.ProblemReader;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import dev.assay.io.YamlNode;
import dev.assay.model.TestFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reports the parts of a package that Assay cannot apply, so that none is taken as checked. */
record UnappliedParts(ProblemReader.Location location) {
  private static final Set<String> DOMJUDGE_PROGRAMS =
      Set.of("special_run", "special_compare", "special_compare_args");
  private static final int MAX_DEPTH = 16;

  void report(YamlNode yaml, Properties domjudge, List<TestFile> tests) {
    Path folder = location.folder();
    for (String feature : List.of("static_validator", "output_visualizer")) {
      if (Files.exists(folder.resolve(feature))) {
        location.warn(Folders.shown(folder.resolve(feature)) + " is not supported, and is not run");
      }
    }
    YamlNode languages = yaml.get("languages");
    if (languages.isPresent() && !languages.words().equals(List.of("all"))) {
      location.warn(languages.describe("is not supported: programs in any language are graded"));
    }
    for (String key : new TreeSet<>(domjudge.stringPropertyNames())) {
      if (DOMJUDGE_PROGRAMS.contains(key) && !domjudge.getProperty(key).isEmpty()) {
        location.warn(
            Folders.shown(folder.resolve(IcpcPackage.DOMJUDGE_FILE))
                + ": "
                + key
                + " is not applied");
      }
    }
    reportMissingTests(
        tests.stream().filter(test -> test.name().startsWith("data/secret/")).count(),
        !tests.isEmpty());
  }

  private void reportMissingTests(long secretTests, boolean anyTests) {
    Path recipes = location.folder().resolve("generators/generators.yaml");
    long listed = countTests(YamlNode.read(recipes, 16, text -> text).get("data").get("secret"), 0);
    if (listed > secretTests) {
      location.fail(
          "%s lists %s, but data/secret has %s; Assay does not run generators, so run 'bt generate' first"
              .formatted(Folders.shown(recipes), Texts.count(listed, "secret test"), secretTests));
    } else if (secretTests == 0 && anyTests) {
      location.warn(
          Folders.shown(location.folder())
              + " has no secret tests, so only its samples are graded");
    }
  }

  /**
   * At least how many tests an entry makes. A folder has {@code data}: a map, or a list of maps.
   */
  private static long countTests(YamlNode entry, int depth) {
    if (!entry.isPresent() || depth > MAX_DEPTH) {
      return 0;
    } else if (!entry.isMap()) {
      return 1;
    } else if (!entry.get("data").isPresent()) {
      return Stream.of("generate", "copy", "in").anyMatch(key -> entry.get(key).isPresent())
          ? 1
          : 0;
    }
    return entry.get("data").items().stream()
        .filter(YamlNode::isMap)
        .flatMap(item -> item.entries().values().stream())
        .mapToLong(inner -> countTests(inner, depth + 1))
        .sum();
  }
}
