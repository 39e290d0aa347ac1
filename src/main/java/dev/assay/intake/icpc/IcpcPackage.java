package dev.assay.intake.icpc;

import dev.assay.intake.ProblemReader;
import dev.assay.intake.files.Settings;
import dev.assay.io.AssayException;
import dev.assay.io.Folders;
import dev.assay.io.TextFiles;
import dev.assay.io.YamlNode;
import dev.assay.model.Notice;
import dev.assay.model.problem.CheckerSpec;
import dev.assay.model.problem.Description;
import dev.assay.model.problem.Expectation;
import dev.assay.model.problem.Problem;
import dev.assay.model.problem.ProblemBuilder;
import dev.assay.model.problem.ProblemLimits;
import dev.assay.model.problem.ProgramSource;
import dev.assay.model.problem.Scoring;
import dev.assay.model.problem.Submission;
import dev.assay.model.problem.SubmissionRules;
import dev.assay.model.problem.TestFile;
import dev.assay.model.problem.TestSettings;
import dev.assay.model.task.CheckerProtocol;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One package's {@code problem.yaml}, and the programs and tests that it calls for. */
final class IcpcPackage {
  static final String DOMJUDGE_FILE = "domjudge-problem.ini";

  private static final String COMMON_KEYS =
      "problem_format_version type name uuid source license rights_owner limits keywords ";
  private static final String LEGACY_KEYS =
      COMMON_KEYS + "author source_url validation validator_flags grading";
  private static final String MODERN_KEYS =
      COMMON_KEYS + "version credits embargo_until languages allow_file_writing constants";

  private final ProblemReader.Location location;
  private final Path folder;
  private final Properties domjudge = new Properties();
  private final Consumer<String> warnings;
  private final YamlNode yaml;
  private final boolean legacy;
  private final Set<String> kinds = new HashSet<>();
  private final Map<String, String> constants = new HashMap<>();

  IcpcPackage(ProblemReader.Location location) throws IOException {
    this.location = location;
    folder = location.folder();
    warnings = location::warn;
    if (Files.isRegularFile(folder.resolve(DOMJUDGE_FILE))) {
      // Unlike Properties, an INI file has no escapes, and may quote its values.
      domjudge.load(
          new StringReader(TextFiles.read(folder.resolve(DOMJUDGE_FILE)).replace("\\", "\\\\")));
      domjudge.replaceAll((key, value) -> value.toString().replaceAll("\\s*;.*|['\"]", "").strip());
    }
    yaml = YamlNode.read(folder.resolve("problem.yaml"));
    legacy =
        yaml.get("problem_format_version")
            .choice("legacy", "legacy-icpc", "2025-09", "2025-09-draft", "2023-07-draft", "2023-07")
            .startsWith("legacy");
  }

  Problem problem() throws IOException {
    // Published packages carry keys of their own tools, which must not keep them from being graded.
    yaml.unknownKeys(legacy ? LEGACY_KEYS : MODERN_KEYS).forEach(warnings);
    readKinds();
    readConstants();
    boolean scored = kinds.contains("scoring");
    List<ProgramSource> checkers =
        programs()
            .checkers(
                kinds, legacy, message -> location.doubt(Notice.Affects.WRONG_ANSWERS, message));
    ProblemLimits limits =
        new PackageLimits(folder, yaml.get("limits"), legacy, domjudge, warnings).read();
    DataFolder content = new DataFolder(location, constants);
    TestData data = new TestData(content, checkers == null, warnings);
    boolean legacyScoring = legacy || (scored && new LegacyGroups(data).areInUse());
    Scoring scoring =
        legacyScoring ? legacyScoring(data, scored) : new ModernGroups(data).read(scored);
    new UnappliedParts(location, legacy).report(yaml, domjudge, data.tests(), checkers != null);
    YamlNode own = Settings.ofPackage(folder);
    Path includes = Files.isDirectory(folder.resolve("include")) ? folder.resolve("include") : null;
    // The 2025-09 format starts Python at __main__.py alone.
    SubmissionRules rules =
        Settings.rules(own, includes, legacy ? Set.of() : Set.of("main.py"), true);
    List<Submission> jury =
        new JuryPrograms(folder.resolve("submissions"), rules, constants, warnings)
            .read(legacyScoring, scored);
    CheckerSpec checker =
        checkers == null ? null : new CheckerSpec(checkers, checkerRules(jury, legacyScoring));
    ProblemBuilder problem =
        Problem.builder(location.name(), folder, limits, data.tests())
            .checker(checker)
            .scoring(scoring)
            .submissions(jury)
            .rules(rules);
    addTestDataTools(Settings.applyTo(problem, own, constants), data);
    return content.finish(problem.build());
  }

  private void addTestDataTools(ProblemBuilder problem, TestData data) throws IOException {
    List<ProgramSource> grammars = new ArrayList<>(problem.grammars());
    List<ProgramSource> validators = new ArrayList<>();
    Set<String> named = new TreeSet<>();
    data.tests().forEach(test -> named.addAll(test.settings().validatorArgs().byName().keySet()));
    for (String subfolder : List.of("input_validators", "input_format_validators")) {
      for (ProgramSource validator : programs().in(subfolder)) {
        String name = Folders.name(validator.path());
        named.removeAll(List.of(name, Folders.stem(name)));
        Path file = Folders.onlyFile(validator.path());
        if (Folders.name(file).endsWith(".ctd")) {
          grammars.add(ProgramSource.helper(file, constants));
        } else {
          validators.add(validator);
        }
      }
    }
    if (!named.isEmpty()) {
      location
          .notices()
          .accept(
              new Notice(
                  Notice.Level.FAILURE,
                  location.name(),
                  "%s has no validator called %s, so the arguments that its test groups give to that are not checked; use the name of the validator's file"
                      .formatted(
                          Folders.shown(folder.resolve("input_validators")),
                          String.join(" or ", named))));
    }
    ModernGroups groups = new ModernGroups(data);

    TestSettings settings = TestSettings.plain(ValidatorFlags.read(List.of(), yaml), true);
    problem
        .generatedFolder(generatedFolder(problem))
        .grammars(grammars.stream().distinct().toList())
        .validators(validators)
        .validStatuses(Set.of(42))
        .newTestSettings(legacy ? settings : groups.settingsOfNewTest())
        .invalidInputs(groups.testsApart("invalid_input"))
        .answerValidators(programs().in("answer_validators"))
        .invalidAnswers(groups.testsApart("invalid_answer"))
        .outputExamples(groups.outputExamples())
        .description(description());
  }

  /**
   * New tests join the last test, whose rules they keep to. In a legacy group that adds up its
   * tests, they would raise the score.
   */
  private @Nullable Path generatedFolder(ProblemBuilder problem) {
    Path last =
        problem.tests().isEmpty()
            ? folder
            : Folders.parent(
                folder.resolve(problem.tests().get(problem.tests().size() - 1).name()));
    Path within = Folders.name(last).equals("generated") ? last : last.resolve("generated");
    Path secret = folder.resolve("data/secret");
    if (problem.scoring() instanceof Scoring.Legacy graders) {
      Scoring.LegacyGroup group = graders.root();
      while (!group.members().isEmpty()
          && group.members().get(group.members().size() - 1) instanceof Scoring.LegacyGroup inner) {
        group = inner;
      }
      return group.graderFlags().contains("min") && !group.customGrader() ? within : null;
    }
    boolean apart =
        last.startsWith(secret)
            && Stream.of("test_group.yaml", "testdata.yaml")
                .anyMatch(name -> Files.exists(last.resolve(name)));
    boolean grouped =
        problem.scoring() instanceof Scoring.Tree tree && !tree.root().groups().isEmpty();
    return grouped || apart ? within : secret.resolve("generated");
  }

  private Description description() {
    Map<String, String> titles = new TreeMap<>();
    YamlNode name = yaml.get("name");
    if (name.isMap()) {
      name.entries().forEach((language, title) -> titles.put(language, title.text("")));
    } else if (name.isPresent() && !name.isList()) {
      titles.put("", name.text());
    }
    Map<String, String> credits = new TreeMap<>();
    for (String key :
        List.of("uuid", "author", "source", "source_url", "license", "rights_owner")) {
      YamlNode value = yaml.get(key);
      if (key.equals("author") && !value.isPresent()) {
        value =
            yaml.get("credits").isMap() ? yaml.get("credits").get("authors") : yaml.get("credits");
      }
      String text =
          value.items().stream()
              .map(item -> item.isMap() ? item.get("name") : item)
              .filter(item -> !item.isMap() && !item.isList())
              .map(item -> item.text(""))
              .collect(Collectors.joining(", "));
      if (!text.isEmpty()) {
        credits.put(key, text);
      }
    }
    Map<String, Path> extras = new TreeMap<>();
    List.of("attachments", "solution").forEach(part -> extras.put(part, folder.resolve(part)));
    return new Description(
        titles,
        credits,
        Map.of("", List.of(folder.resolve("statement"), folder.resolve("problem_statement"))),
        extras);
  }

  private CheckerProtocol.Rules checkerRules(List<Submission> jury, boolean legacyScoring) {
    CheckerProtocol.ScoreFile scoreFile =
        legacyScoring
            ? CheckerProtocol.ScoreFile.WHENEVER_IT_LIKES
            : CheckerProtocol.ScoreFile.ONLY_IF_IT_ACCEPTS;
    if (legacy && kinds.contains("score")) {
      scoreFile = CheckerProtocol.ScoreFile.ALWAYS_IF_IT_ACCEPTS;
    }
    List<String> sought =
        jury.stream()
            .flatMap(one -> one.expectations().stream())
            .map(Expectation::message)
            .filter(message -> !message.isEmpty())
            .distinct()
            .toList();
    CheckerProtocol protocol =
        kinds.contains("interactive") ? CheckerProtocol.INTERACTIVE : CheckerProtocol.ICPC;
    int passes =
        kinds.contains("multi-pass")
            ? yaml.get("limits").get("validation_passes").whole(2, 1000, 2)
            : 1;
    return new CheckerProtocol.Rules(protocol, passes, 1, scoreFile, !legacy, sought);
  }

  private Scoring legacyScoring(TestData data, boolean scored) throws IOException {
    Scoring.LegacyGroup root = new LegacyGroups(data).read(validatorFlags());
    List<ProgramSource> graders = programs().in("graders");
    if (!scored) {
      return Scoring.evenly(data.tests().size());
    }
    boolean minimize = yaml.get("grading").get("objective").choice("max", "min").equals("min");
    return new Scoring.Legacy(root, minimize, graders.isEmpty() ? null : graders.get(0));
  }

  /** DOMjudge's own key comes before the format's, as it does there. */
  private YamlNode validatorFlags() {
    String arguments = domjudge.getProperty("special_compare_args", "");
    return arguments.isEmpty()
        ? yaml.get("validator_flags")
        : YamlNode.parse(
                Folders.shown(folder.resolve(DOMJUDGE_FILE)),
                "special_compare_args: '" + arguments + "'")
            .get("special_compare_args");
  }

  private void readKinds() {
    for (YamlNode node : List.of(yaml.get("type"), yaml.get("validation"))) {
      for (String word : node.words()) {
        if (word.equals("submit-answer")) {
          throw node.fault("'submit-answer' is not supported: Assay grades programs");
        } else if (!Set.of(
                "pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score")
            .contains(word)) {
          throw node.fault("has the unknown value '" + word + "'");
        }
        kinds.add(word);
      }
    }
  }

  private void readConstants() {
    for (Map.Entry<String, YamlNode> constant : yaml.get("constants").entries().entrySet()) {
      String name = constant.getKey();
      YamlNode value = constant.getValue();
      constants.put(name, value.isMap() ? value.get("value").text() : value.text());
      Map<String, YamlNode> variants = value.isMap() ? value.entries() : Map.of("value", value);
      variants.forEach((variant, text) -> constants.put(name + "." + variant, text.text()));
    }
  }

  private HelperPrograms programs() {
    return new HelperPrograms(folder, constants, warnings);
  }

  /** Reports the parts of a package that Assay cannot apply, so that none is taken as checked. */
  record UnappliedParts(ProblemReader.Location location, boolean legacy) {
    private static final Set<String> DOMJUDGE_PROGRAMS = Set.of("special_run", "special_compare");

    void report(YamlNode yaml, Properties domjudge, List<TestFile> tests, boolean hasChecker) {
      Path folder = location.folder();
      if (Files.exists(folder.resolve("static_validator"))) {
        location.doubt(
            Notice.Affects.SCORES,
            Folders.shown(folder.resolve("static_validator"))
                + " is not supported; move it away to grade without it");
      }
      if (Files.exists(folder.resolve("output_visualizer"))) {
        location.warn(
            Folders.shown(folder.resolve("output_visualizer"))
                + " is not supported, and is not run");
      }
      YamlNode languages = yaml.get("languages");
      if (languages.isPresent() && !languages.words().equals(List.of("all"))) {
        location.doubt(
            Notice.Affects.SCORES,
            languages.describe("is not supported; remove it to grade programs in any language"));
      }
      for (String key : new TreeSet<>(domjudge.stringPropertyNames())) {
        if (DOMJUDGE_PROGRAMS.contains(key)
            && !domjudge.getProperty(key).isEmpty()
            && !hasChecker) {
          location.doubt(
              key.equals("special_run") ? Notice.Affects.SCORES : Notice.Affects.WRONG_ANSWERS,
              "%s: %s names a program that only the DOMjudge server has; put it in output_validators/ with 'validation: custom' in problem.yaml, or remove the key"
                  .formatted(Folders.shown(folder.resolve(IcpcPackage.DOMJUDGE_FILE)), key));
        }
      }
      if (!legacy && !yaml.get("validator_flags").words().isEmpty()) {
        location.doubt(
            Notice.Affects.WRONG_ANSWERS,
            yaml.get("validator_flags")
                .describe(
                    "is not applied in this version of the format; give them as"
                        + " output_validator_args in test_group.yaml"));
      }
      if (!legacy && !domjudge.getProperty("special_compare_args", "").isEmpty()) {
        location.doubt(
            Notice.Affects.WRONG_ANSWERS,
            Folders.shown(folder.resolve(DOMJUDGE_FILE))
                + ": special_compare_args is not applied; give them as output_validator_args in"
                + " test_group.yaml");
      }
      if (!tests.isEmpty()
          && tests.stream().noneMatch(test -> test.name().startsWith("data/secret/"))) {
        location.doubt(
            Notice.Affects.SCORES,
            Folders.shown(folder)
                + " has no secret tests, so only its samples are graded; put some in data/secret");
      }
    }
  }

  /** Finds a package's validators and graders. */
  record HelperPrograms(Path folder, Map<String, String> constants, Consumer<String> warnings) {
    /** The output validators; null for the default one. */
    @Nullable List<ProgramSource> checkers(
        Set<String> kinds, boolean legacy, Consumer<String> ifUnused) throws IOException {
      boolean interactive = kinds.contains("interactive");
      boolean multiPass = kinds.contains("multi-pass");
      List<ProgramSource> programs = new ArrayList<>();
      Path single = folder.resolve("output_validator");
      if (Files.isDirectory(single)) {
        List<Path> entries = Folders.listVisible(single);
        programs.add(
            ProgramSource.helper(
                entries.size() == 1 && Files.isDirectory(entries.get(0)) ? entries.get(0) : single,
                constants));
      } else {
        programs.addAll(in("output_validators"));
      }
      if (!interactive
          && !multiPass
          && !kinds.contains("custom")
          && (legacy || programs.isEmpty())) {
        if (!programs.isEmpty()) {
          ifUnused.accept(
              Folders.shown(programs.get(0).path())
                  + " is not used; say 'validation: custom' in problem.yaml, or move it away");
        }
        return null;
      } else if ((interactive || multiPass) && programs.size() > 1) {
        throw AssayException.usage(
            Folders.shown(folder)
                + ": an interactive or multi-pass problem with several output validators is not"
                + " supported");
      }
      return programs;
    }

    List<ProgramSource> in(String subfolder) throws IOException {
      List<ProgramSource> programs = new ArrayList<>();
      for (Path entry : PackageFiles.list(folder.resolve(subfolder), warnings)) {
        String name = Folders.name(entry);
        if (Files.isDirectory(entry)
            || !(name.matches("(?i).*\\.(h|hh|hpp|md|txt)|readme")
                || JuryPrograms.isStray(entry, warnings))) {
          programs.add(ProgramSource.helper(entry, constants));
        }
      }
      return programs;
    }
  }
}
