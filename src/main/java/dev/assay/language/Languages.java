package dev.assay.language;

import dev.assay.io.Folders;
import dev.assay.io.Resources;
import dev.assay.io.Texts;
import dev.assay.io.YamlNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The declared languages: Assay's own, changed and extended by the user's settings file. */
public final class Languages {
  /** The id of the language of helpers with build and run scripts. */
  public static final String SCRIPTS = "scripts";

  private static final String KEYS =
      "like name extensions shebang tool locate version mounts uses compile precompiled_header run"
          + " environment memory_overhead main main_pattern out_of_memory uncaught sample";

  private final Map<String, Language> byId = new LinkedHashMap<>();

  public Languages(YamlNode usersOwn) {
    Map<String, YamlNode> shipped =
        YamlNode.parse("languages.yaml", Resources.text(Languages.class, "languages.yaml"))
            .entries();
    Map<String, List<YamlNode>> layers = new LinkedHashMap<>();
    for (Map<String, YamlNode> file : List.of(usersOwn.entries(), shipped)) {
      file.forEach(
          (id, node) ->
              layers.computeIfAbsent(id, unused -> new ArrayList<>()).add(node.allowOnly(KEYS)));
    }
    layers.forEach((id, own) -> byId.put(id, read(id, own, layers)));
    for (YamlNode declared : usersOwn.entries().values()) {
      for (String used : declared.get("uses").words()) {
        if (!byId.containsKey(used)) {
          throw declared
              .get("uses")
              .fault("names no language" + Texts.suggestion(used, byId.keySet()));
        }
      }
    }
  }

  /** A language's declarations, of which the first that has a key gives its value. */
  private record Layers(List<YamlNode> nodes) {
    YamlNode get(String key) {
      return nodes.stream()
          .map(node -> node.get(key))
          .filter(YamlNode::isPresent)
          .findFirst()
          .orElse(nodes.get(0).get(key));
    }
  }

  private static Language read(String id, List<YamlNode> own, Map<String, List<YamlNode>> all) {
    Layers yaml = new Layers(new ArrayList<>(own));
    YamlNode like = yaml.get("like");
    if (like.isPresent()) {
      List<YamlNode> inherited = all.get(like.text());
      if (inherited == null) {
        throw like.fault("names no language" + Texts.suggestion(like.text(), all.keySet()));
      }
      yaml.nodes().addAll(inherited);
    }
    for (String key : List.of("extensions", "tool", "run")) {
      if (yaml.get(key).words().isEmpty() && !id.equals(SCRIPTS)) {
        throw own.get(0).fault("needs the key '" + key + "'");
      }
    }
    YamlNode version = yaml.get("version");
    return new Language(
        id,
        yaml.get("name").text(id),
        yaml.get("extensions").words().stream().map(end -> end.replaceFirst("^\\.?", ".")).toList(),
        pattern(yaml.get("shebang")),
        new Language.Tool(
            yaml.get("tool").text(),
            yaml.get("locate").words(),
            version.isPresent() ? version.words() : List.of("{tool}", "--version"),
            yaml.get("mounts").texts(),
            yaml.get("uses").words()),
        new Language.Commands(
            yaml.get("compile").words(),
            yaml.get("precompiled_header").text(""),
            yaml.get("run").words(),
            yaml.get("environment").texts(),
            yaml.get("memory_overhead").whole(0, 1 << 20, 0)),
        new Language.Entry(yaml.get("main").words(), pattern(yaml.get("main_pattern"))),
        new Language.Symptoms(pattern(yaml.get("out_of_memory")), pattern(yaml.get("uncaught"))),
        yaml.get("sample").text(""));
  }

  private static String pattern(YamlNode node) {
    try {
      return node.isPresent() ? Pattern.compile(node.text()).pattern() : "";
    } catch (PatternSyntaxException e) {
      throw node.fault("is not a regular expression: " + e.getDescription());
    }
  }

  /** The languages that submissions can be written in. */
  public List<Language> all() {
    return byId.values().stream().filter(language -> !language.id().equals(SCRIPTS)).toList();
  }

  public Optional<Language> find(String id) {
    return Optional.ofNullable(byId.get(id));
  }

  /** The language of a source file. One that asks for a shebang line wins if the line is there. */
  public Optional<Language> ofFile(String name, String firstLine) {
    String ending = Folders.extension(name);
    List<Language> all = all();
    List<Language> candidates =
        all.stream().filter(one -> one.extensions().contains(ending)).toList();
    if (candidates.isEmpty()) {
      candidates = all.stream().filter(one -> one.isSource(name)).toList();
    }
    return candidates.stream().max(Comparator.comparingInt(one -> one.fit(firstLine)));
  }
}
