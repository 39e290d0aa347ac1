package dev.assay.language;

import dev.assay.io.Folders;
import dev.assay.io.Resources;
import dev.assay.io.Texts;
import dev.assay.io.YamlNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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

  private static Language read(String id, List<YamlNode> own, Map<String, List<YamlNode>> all) {
    List<YamlNode> layers = new ArrayList<>(own);
    Function<String, YamlNode> value =
        key ->
            layers.stream()
                .map(layer -> layer.get(key))
                .filter(YamlNode::isPresent)
                .findFirst()
                .orElse(own.get(0).get(key));
    YamlNode like = value.apply("like");
    if (like.isPresent()) {
      List<YamlNode> inherited = all.get(like.text());
      if (inherited == null) {
        throw like.fault("names no language" + Texts.suggestion(like.text(), all.keySet()));
      }
      layers.addAll(inherited);
    }
    for (String key : List.of("extensions", "tool", "run")) {
      if (value.apply(key).words().isEmpty()) {
        throw own.get(0).fault("needs the key '" + key + "'");
      }
    }
    YamlNode version = value.apply("version");
    return new Language(
        id,
        value.apply("name").text(id),
        value.apply("extensions").words().stream()
            .map(ending -> ending.startsWith(".") ? ending : "." + ending)
            .toList(),
        pattern(value.apply("shebang")),
        new Language.Tool(
            value.apply("tool").text(),
            value.apply("locate").words(),
            version.isPresent() ? version.words() : List.of("{tool}", "--version"),
            value.apply("mounts").texts(),
            value.apply("uses").words()),
        new Language.Commands(
            value.apply("compile").words(),
            value.apply("precompiled_header").text(""),
            value.apply("run").words(),
            value.apply("environment").texts(),
            value.apply("memory_overhead").whole(0, 1 << 20, 0)),
        new Language.Entry(value.apply("main").words(), pattern(value.apply("main_pattern"))),
        new Language.Symptoms(
            pattern(value.apply("out_of_memory")), pattern(value.apply("uncaught"))),
        value.apply("sample").text(""));
  }

  private static String pattern(YamlNode node) {
    try {
      return node.isPresent() ? Pattern.compile(node.text()).pattern() : "";
    } catch (PatternSyntaxException e) {
      throw node.fault("is not a regular expression: " + e.getDescription());
    }
  }

  public Collection<Language> all() {
    return byId.values();
  }

  public Optional<Language> find(String id) {
    return id.equals(SCRIPTS) ? Optional.of(Language.SCRIPTS) : Optional.ofNullable(byId.get(id));
  }

  /** The language of a source file. One that asks for a shebang line wins if the line is there. */
  public Optional<Language> ofFile(String name, String firstLine) {
    String ending = Folders.extension(name);
    List<Language> exact =
        all().stream().filter(language -> language.extensions().contains(ending)).toList();
    List<Language> candidates =
        exact.isEmpty()
            ? all().stream().filter(language -> language.isSource(name)).toList()
            : exact;
    return candidates.stream()
        .filter(
            language ->
                !language.shebang().isEmpty()
                    && firstLine.startsWith("#!")
                    && Pattern.compile(language.shebang()).matcher(firstLine).find())
        .findFirst()
        .or(() -> candidates.stream().filter(language -> language.shebang().isEmpty()).findFirst())
        .or(() -> candidates.stream().findFirst());
  }
}
