package dev.assay.intake.icpc;

import dev.assay.intake.bapc.MadeTest;
import dev.assay.io.AssayException;
import dev.assay.io.Folders;
import dev.assay.io.YamlNode;
import dev.assay.model.problem.Problem;
import dev.assay.model.problem.Scoring;
import dev.assay.model.problem.TestFile;
import dev.assay.model.problem.TestSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads tests and their groups by the 2025-09 format. */
final class ModernGroups {
  private static final String TEST_KEYS =
      "args input_validator_args output_validator_args input_visualizer_args output_visualizer_args"
          + " full_feedback answer_validator_args ";
  private static final String GROUP_KEYS =
      TEST_KEYS
          + "max_score score_aggregation require_pass static_validation_score"
          + " static_validator_args";
  private static final double UNBOUNDED = Double.POSITIVE_INFINITY;

  private final TestData files;
  private final Path data;

  ModernGroups(TestData files) {
    this.files = files;
    data = files.data;
  }

  Scoring read(boolean scored) throws IOException {
    TestData.Inherited top = new TestData.Inherited(List.of(groupSettings(data)));
    List<Integer> samples =
        tests(data.resolve("sample"), top.below(groupSettings(data.resolve("sample"))));
    Path secret = data.resolve("secret");
    YamlNode own = groupSettings(secret);
    TestData.Inherited settings = top.below(own);
    List<Path> members = files.members(secret);
    if (!scored || members.stream().noneMatch(this::isGroup)) {
      List<Integer> all = tests(members, settings);
      return scored
          ? new Scoring.Tree(
              Scoring.Rules.ICPC, aggregate("secret", own, all, List.of(), List.of()), samples)
          : Scoring.evenly(files.tests().size());
    }
    List<Scoring.Group> groups = new ArrayList<>();
    for (Path member : members) {
      if (!isGroup(member)) {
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
              tests(member, settings.below(group)),
              List.of(),
              groups));
    }
    return new Scoring.Tree(
        Scoring.Rules.ICPC, aggregate("secret", own, List.of(), groups, List.of()), samples);
  }

  /** The files of a folder of {@code data/} that are not among the problem's tests. */
  List<TestFile> testsApart(String name) throws IOException {
    Path folder = data.resolve(name);
    ModernGroups apart = new ModernGroups(files.apart());
    apart.tests(
        folder,
        new TestData.Inherited(List.of(apart.groupSettings(folder), apart.groupSettings(data))));
    return apart.files.tests();
  }

  /** The outputs that the checker must accept or reject. */
  List<Problem.OutputExample> outputExamples() throws IOException {
    List<Problem.OutputExample> examples = new ArrayList<>();
    for (String name : List.of("valid_output", "invalid_output")) {
      for (TestFile test : testsApart(name)) {
        Path input = files.root.resolve(test.name());
        Path output =
            files.content.made(input).map(MadeTest::output).orElse(TestData.sibling(input, ".out"));
        examples.add(new Problem.OutputExample(test, output, name.equals("valid_output")));
      }
    }
    return examples;
  }

  /** What a test would inherit in a new folder of {@code data/secret}. */
  TestSettings settingsOfNewTest() throws IOException {
    ModernGroups apart = new ModernGroups(files.apart());
    Path secret = data.resolve("secret");
    TestData.Inherited settings =
        new TestData.Inherited(List.of(apart.groupSettings(secret), apart.groupSettings(data)));
    apart.addTest(secret.resolve("generated/new.in"), settings);
    return apart.files.tests().get(0).settings();
  }

  private boolean isGroup(Path folder) {
    return files.content.hasSettings(groupFile(folder));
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
        files.settings(
            groupFile(folder),
            GROUP_KEYS + " output_validator_flags input_validator_flags scoring");
    if (yaml.get("static_validation_score").isPresent()) {
      throw yaml.get("static_validation_score")
          .fault("is not supported, and scores would be wrong without it");
    }
    return yaml;
  }

  private List<Integer> tests(Path folder, TestData.Inherited settings) throws IOException {
    return tests(files.members(folder), settings);
  }

  private List<Integer> tests(List<Path> members, TestData.Inherited settings) throws IOException {
    List<Integer> found = new ArrayList<>();
    for (Path member : members) {
      if (files.content.isFolder(member)) {
        found.addAll(tests(member, settings.below(groupSettings(member))));
      } else {
        YamlNode own =
            files.settings(TestData.sibling(member, ".yaml"), TEST_KEYS + "hint description");
        found.add(addTest(member, settings.below(own)));
      }
    }
    return found;
  }

  private int addTest(Path input, TestData.Inherited own) {
    YamlNode checkerArgs = own.get("output_validator_args").or(own.get("output_validator_flags"));
    ValidatorFlags.refuseRepeats(
        files.defaultValidator ? checkerArgs.words() : List.of(), checkerArgs);
    YamlNode validatorArgs = own.get("input_validator_args").or(own.get("input_validator_flags"));
    boolean open = own.get("full_feedback").flag(input.startsWith(data.resolve("sample")));
    return files.add(
        input,
        own.get("args").words(),
        checkerArgs.words(),
        checkerArgs,
        TestData.validatorArgs(validatorArgs, own.get("answer_validator_args")),
        !open);
  }

  private static Scoring.Group aggregate(
      String name,
      YamlNode yaml,
      List<Integer> members,
      List<Scoring.Group> groups,
      List<Scoring.Group> earlier) {
    boolean top = name.equals("secret");
    YamlNode draft = yaml.get("scoring");
    YamlNode mode = yaml.get("score_aggregation").or(draft.get("aggregation"));
    Scoring.Aggregation aggregation =
        Scoring.Aggregation.named(
            top ? mode.choice("sum", "min", "pass-fail") : mode.choice("pass-fail", "sum", "min"));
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
    List<Scoring.WeightedTest> tests =
        members.stream().map(test -> new Scoring.WeightedTest(test, 1)).toList();
    return new Scoring.Group(name, aggregation, maxScore, tests, groups, requires.texts());
  }
}
