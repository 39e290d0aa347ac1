package dev.assay.intake.icpc;

import dev.assay.cases.Cleaning;
import dev.assay.intake.files.Settings;
import dev.assay.model.AssayException;
import dev.assay.model.Comparison;
import dev.assay.model.Folders;
import dev.assay.model.ProgramSource;
import dev.assay.model.Scoring;
import dev.assay.model.TestFile;
import dev.assay.model.YamlNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Reads a package's {@code data/} folder: its tests, in the specification's order, and their
 * groups.
 */
final class TestData {
  private static final String LEGACY_KEYS =
      "on_reject grading grader_flags input_validator_flags output_validator_flags accept_score"
          + " reject_score range";
  private static final String TEST_KEYS =
      "args input_validator_args output_validator_args input_visualizer_args output_visualizer_args"
          + " full_feedback ";
  private static final String GROUP_KEYS =
      TEST_KEYS
          + "max_score score_aggregation require_pass static_validation_score"
          + " static_validator_args";
  private static final Set<String> TOP_FOLDERS =
      Set.of("sample", "secret", "invalid_input", "invalid_output", "valid_output");
  private static final int MAX_DEPTH = 16;
  private static final double UNBOUNDED = Double.POSITIVE_INFINITY;

  private final Path root;
  private final Path data;
  private final boolean defaultValidator;
  private final Map<String, String> constants;
  private final Consumer<String> warnings;
  private final List<TestFile> tests = new ArrayList<>();

  /**
   * Settings files from the nearest to the farthest; the nearest that has a key gives its value.
   */
  private record Inherited(List<YamlNode> files) {
    Inherited below(YamlNode nearer) {
      return new Inherited(Stream.concat(Stream.of(nearer), files.stream()).toList());
    }

    YamlNode get(String key) {
      return files.stream().map(file -> file.get(key)).reduce(YamlNode::or).orElseThrow();
    }
  }

  TestData(
      Path root, boolean defaultValidator, Map<String, String> constants, Consumer<String> warnings)
      throws IOException {
    this.root = root;
    this.defaultValidator = defaultValidator;
    this.constants = constants;
    this.warnings = warnings;
    data = root.resolve("data");
    for (Path entry : Folders.listVisible(data)) {
      if (Files.isDirectory(entry)
          ? !TOP_FOLDERS.contains(Folders.name(entry))
          : Folders.name(entry).endsWith(".in")) {
        warnings.accept(
            Folders.shown(entry) + " is passed over: tests belong in data/sample or data/secret");
      }
    }
  }

  List<TestFile> tests() {
    return tests;
  }

  /** A folder's inputs and subfolders, in the order of their names without ending. */
  private List<Path> members(Path folder) throws IOException {
    if (folder.getNameCount() - data.getNameCount() > MAX_DEPTH) {
      throw AssayException.usage(
          Folders.shown(folder) + ": test folders are nested more than " + MAX_DEPTH + " deep");
    }
    List<Path> members = new ArrayList<>();
    for (Path entry : Folders.listVisible(folder)) {
      String name = Folders.name(entry);
      if (folder.equals(data)
          ? name.matches("sample|secret")
          : Files.isDirectory(entry) ? !name.endsWith(".files") : name.endsWith(".in")) {
        members.add(entry);
      } else if (name.endsWith(".IN")) {
        warnings.accept(Folders.shown(entry) + " is passed over: an input's name must end in .in");
      } else if (name.endsWith(".ans")
          && !Files.exists(sibling(entry, ".in"), LinkOption.NOFOLLOW_LINKS)) {
        warnings.accept(Folders.shown(entry) + " is an orphaned answer: it has no input");
      }
    }
    members.sort(
        Comparator.comparing(
            path ->
                Files.isDirectory(path) ? Folders.name(path) : Folders.stem(Folders.name(path))));
    return members;
  }

  private static Path sibling(Path file, String ending) {
    return file.resolveSibling(Folders.stem(Folders.name(file)) + ending);
  }

  private YamlNode settings(Path file, String keys) {
    YamlNode yaml =
        YamlNode.read(file, 1, bytes -> ProgramSource.expand(Cleaning.text(bytes), constants));
    yaml.unknownKeys(keys).forEach(warnings);
    return yaml;
  }

  private int add(
      Path input,
      List<String> args,
      List<String> checkerArgs,
      YamlNode flagSource,
      TestFile.ValidatorArgs validatorArgs,
      boolean secret) {
    Comparison comparison =
        ValidatorFlags.read(defaultValidator ? checkerArgs : List.of(), flagSource);
    Path answer = sibling(input, ".ans");
    Path files = sibling(input, ".files");
    tests.add(
        new TestFile(
            root.relativize(input).toString(),
            input,
            Files.exists(answer, LinkOption.NOFOLLOW_LINKS) ? answer : null,
            new TestFile.Settings(
                comparison,
                args,
                checkerArgs,
                validatorArgs,
                Files.isDirectory(files) ? files : null,
                secret)));
    return tests.size() - 1;
  }

  /** Early drafts of the newer format still scored by graders. */
  boolean hasLegacyGraders() {
    return Stream.of(data, data.resolve("secret"))
        .map(folder -> Settings.read(folder.resolve("testdata.yaml")))
        .anyMatch(yaml -> yaml.get("grader_flags").or(yaml.get("range")).isPresent());
  }

  Scoring.Group readLegacy(YamlNode validatorFlags) throws IOException {
    return legacyGroup(data, new Inherited(List.of()), validatorFlags);
  }

  private Scoring.Group legacyGroup(Path folder, Inherited above, YamlNode validatorFlags)
      throws IOException {
    Inherited settings = above.below(settings(folder.resolve("testdata.yaml"), LEGACY_KEYS));
    YamlNode outputFlags = settings.get("output_validator_flags");
    List<String> checkerArgs = new ArrayList<>(validatorFlags.words());
    checkerArgs.addAll((outputFlags.isMap() ? outputFlags.get("flags") : outputFlags).words());
    YamlNode inputFlags = settings.get("input_validator_flags");
    TestFile.ValidatorArgs validatorArgs =
        inputFlags.isMap() && inputFlags.get("name").isPresent()
            ? new TestFile.ValidatorArgs(
                List.of(), Map.of(inputFlags.get("name").text(), inputFlags.get("flags").words()))
            : validatorArgs(inputFlags);
    List<Scoring.Member> members = new ArrayList<>();
    for (Path member : members(folder)) {
      members.add(
          Files.isDirectory(member)
              ? legacyGroup(member, settings, validatorFlags)
              : new Scoring.Leaf(
                  add(
                      member,
                      List.of(),
                      checkerArgs,
                      outputFlags.or(validatorFlags),
                      validatorArgs,
                      !member.startsWith(data.resolve("sample")))));
    }
    // This flag is for the root alone, though other flags are inherited with it.
    List<String> graderFlags =
        settings.get("grader_flags").words().stream()
            .filter(flag -> folder.equals(data) || !flag.equals("ignore_sample"))
            .toList();
    YamlNode range = settings.get("range");
    return new Scoring.Group(
        root.relativize(folder).toString(),
        members,
        settings.get("on_reject").choice("break", "continue").equals("break"),
        settings.get("grading").choice("default", "custom").equals("custom"),
        graderFlags,
        settings.get("accept_score").number(-UNBOUNDED, UNBOUNDED, 1),
        settings.get("reject_score").number(-UNBOUNDED, UNBOUNDED, 0),
        range.isPresent() ? bound(range, 0) : -UNBOUNDED,
        range.isPresent() ? bound(range, 1) : UNBOUNDED);
  }

  private static double bound(YamlNode range, int index) {
    List<String> words = range.words();
    if (words.size() != 2
        || !words.get(index).matches("[+-]?(inf|(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?)")) {
      throw range.fault("must be two numbers");
    }
    return Double.parseDouble(words.get(index).replace("inf", "Infinity"));
  }

  private static TestFile.ValidatorArgs validatorArgs(YamlNode node) {
    Map<String, List<String>> byName = new HashMap<>();
    if (node.isMap()) {
      node.entries().forEach((name, args) -> byName.put(name, args.words()));
    }
    return new TestFile.ValidatorArgs(node.isMap() ? List.of() : node.words(), byName);
  }

  Scoring readModern(boolean scored) throws IOException {
    Inherited top = new Inherited(List.of(groupSettings(data)));
    List<Integer> samples =
        modernTests(data.resolve("sample"), top.below(groupSettings(data.resolve("sample"))));
    Path secret = data.resolve("secret");
    YamlNode own = groupSettings(secret);
    Inherited settings = top.below(own);
    List<Path> members = members(secret);
    if (!scored || members.stream().noneMatch(member -> Files.exists(groupFile(member)))) {
      List<Integer> all = modernTests(secret, settings);
      return scored
          ? new Scoring.Grouped(aggregate("secret", own, all, List.of(), List.of()), samples)
          : new Scoring.Share();
    }
    List<Scoring.Aggregate> groups = new ArrayList<>();
    for (Path member : members) {
      if (!Files.exists(groupFile(member))) {
        throw AssayException.usage(
            Folders.shown(member)
                + ": data/secret has groups, so everything in it must be a folder with a"
                + " test_group.yaml");
      }
      YamlNode group = groupSettings(member);
      groups.add(
          aggregate(
              "secret/" + Folders.name(member),
              group,
              modernTests(member, settings.below(group)),
              List.of(),
              groups));
    }
    return new Scoring.Grouped(aggregate("secret", own, List.of(), groups, List.of()), samples);
  }

  /** The inputs that validators must reject. They are not among the tests. */
  List<TestFile> invalidInputs() throws IOException {
    Path folder = data.resolve("invalid_input");
    TestData apart = new TestData(root, false, constants, unused -> {});
    apart.modernTests(
        folder, new Inherited(List.of(apart.groupSettings(folder), apart.groupSettings(data))));
    return apart.tests;
  }

  /** Drafts of the format called the file testdata.yaml. */
  private static Path groupFile(Path folder) {
    Path draft = folder.resolve("testdata.yaml");
    return Files.exists(draft) && !Files.exists(folder.resolve("test_group.yaml"))
        ? draft
        : folder.resolve("test_group.yaml");
  }

  private YamlNode groupSettings(Path folder) {
    YamlNode yaml =
        settings(
            groupFile(folder),
            GROUP_KEYS + " output_validator_flags input_validator_flags scoring");
    if (yaml.get("static_validation_score").isPresent()) {
      throw yaml.get("static_validation_score")
          .fault("is not supported, and scores would be wrong without it");
    }
    return yaml;
  }

  private List<Integer> modernTests(Path folder, Inherited settings) throws IOException {
    List<Integer> found = new ArrayList<>();
    for (Path member : members(folder)) {
      if (Files.isDirectory(member)) {
        found.addAll(modernTests(member, settings.below(groupSettings(member))));
      } else {
        Inherited own =
            settings.below(settings(sibling(member, ".yaml"), TEST_KEYS + "hint description"));
        YamlNode checkerArgs =
            own.get("output_validator_args").or(own.get("output_validator_flags"));
        ValidatorFlags.refuseRepeats(
            defaultValidator ? checkerArgs.words() : List.of(), checkerArgs);
        found.add(
            add(
                member,
                own.get("args").words(),
                checkerArgs.words(),
                checkerArgs,
                validatorArgs(own.get("input_validator_args").or(own.get("input_validator_flags"))),
                !own.get("full_feedback").flag(member.startsWith(data.resolve("sample")))));
      }
    }
    return found;
  }

  private static Scoring.Aggregate aggregate(
      String name,
      YamlNode yaml,
      List<Integer> members,
      List<Scoring.Aggregate> groups,
      List<Scoring.Aggregate> earlier) {
    boolean top = name.equals("secret");
    YamlNode draft = yaml.get("scoring");
    YamlNode mode = yaml.get("score_aggregation").or(draft.get("aggregation"));
    Scoring.Aggregation aggregation =
        Scoring.Aggregation.valueOf(
            (top ? mode.choice("sum", "min", "pass-fail") : mode.choice("pass-fail", "sum", "min"))
                .replace('-', '_')
                .toUpperCase(Locale.ROOT));
    YamlNode max = yaml.get("max_score").or(draft.get("score"));
    double maxScore =
        max.text("").equals("unbounded")
            ? UNBOUNDED
            : max.number(0, UNBOUNDED, top ? 100 : UNBOUNDED);
    if (aggregation == Scoring.Aggregation.PASS_FAIL && Double.isInfinite(maxScore)) {
      throw max.fault("must be a number for the pass-fail group " + name);
    }
    YamlNode requires = yaml.get("require_pass").or(draft.get("require_pass"));
    for (String required : requires.texts()) {
      if (!required.equals("sample")
          && earlier.stream().noneMatch(group -> group.name().equals(required))) {
        throw requires.fault(
            "names '" + required + "', which is neither sample nor an earlier group");
      }
    }
    return new Scoring.Aggregate(name, aggregation, maxScore, requires.texts(), members, groups);
  }
}
