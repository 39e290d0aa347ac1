package dev.assay.intake.folder;

import dev.assay.intake.files.Settings;
import dev.assay.intake.files.SubmissionFolder;
import dev.assay.model.AssayException;
import dev.assay.model.Checking;
import dev.assay.model.Comparison;
import dev.assay.model.Folders;
import dev.assay.model.Format;
import dev.assay.model.Limits;
import dev.assay.model.Notice;
import dev.assay.model.Problem;
import dev.assay.model.ProblemLimits;
import dev.assay.model.ProgramSource;
import dev.assay.model.Protocol;
import dev.assay.model.Scoring;
import dev.assay.model.Submission;
import dev.assay.model.TestFile;
import dev.assay.model.YamlNode;
import dev.assay.problems.BuiltIns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a folder of inputs and answers, with its optional {@code assay.yaml}. */
public final class PlainProblem {
  private static final String KEYS =
      "solver time_limit memory_limit output_limit compare checker checker_protocol"
          + " checker_time_limit test_points case_sensitive float_tolerance"
          + " float_absolute_tolerance float_relative_tolerance cases generator validator";
  private static final int DEFAULT_MILLIS = 2000;
  private static final int DEFAULT_MEMORY_MIB = 256;

  private PlainProblem() {}

  public static Problem read(String name, Path folder, Path answerFolder, Consumer<Notice> notices)
      throws IOException {
    if (Files.exists(folder.resolve("assay.yml"))) {
      throw AssayException.usage(
          Folders.shown(folder.resolve("assay.yml")) + " would not be read; name it assay.yaml");
    }
    YamlNode yaml = Settings.read(folder.resolve("assay.yaml")).allowOnly(KEYS);
    YamlNode solver = yaml.get("solver");
    String builtIn = solver.text(Folders.name(folder));
    List<Submission> submissions = new ArrayList<>();
    Format format;
    if (BuiltIns.names().contains(builtIn)) {
      for (String key :
          List.of(
              "cases",
              "compare",
              "checker",
              "validator",
              "case_sensitive",
              "float_tolerance",
              "float_absolute_tolerance",
              "float_relative_tolerance")) {
        if (yaml.get(key).isPresent()
            && !(key.equals("compare") && yaml.get(key).text().equals("lines"))) {
          throw yaml.get(key)
              .fault(
                  "does not apply to the built-in problem "
                      + builtIn
                      + ", which has its own format and compares by lines");
        }
      }
      format = new Format.BuiltIn(builtIn);
      submissions.add(Submission.reference(new Submission.Solver(builtIn)));
    } else {
      format = CaseSettings.read(yaml.get("cases"));
      if (solver.isPresent()) {
        if (!Files.exists(Settings.path(solver, folder))) {
          throw solver.fault(
              "is neither a file nor a built-in problem ("
                  + String.join(", ", BuiltIns.names())
                  + ")");
        }
        submissions.add(
            Submission.reference(
                new Submission.Source(ProgramSource.solution(Settings.path(solver, folder)))));
      }
    }
    submissions.addAll(SubmissionFolder.read(folder.resolve("submissions")));
    Set<Path> programs = new HashSet<>(Set.of(folder.resolve("submissions")));
    Stream.of("solver", "checker", "generator", "validator")
        .map(yaml::get)
        .filter(YamlNode::isPresent)
        .forEach(node -> programs.add(Settings.path(node, folder)));
    Comparison comparison =
        format instanceof Format.BuiltIn ? Comparison.by(Comparison.Mode.LINES) : comparison(yaml);
    List<TestFile> tests =
        new Pairing(
                folder,
                answerFolder,
                programs,
                (level, text) -> notices.accept(new Notice(level, name, text)))
            .tests(comparison);
    ProgramSource validator = Settings.helper(yaml.get("validator"), folder);
    return new Problem(
        name,
        folder,
        format,
        false,
        limits(yaml),
        checking(yaml, folder),
        new Scoring.Share(),
        tests,
        submissions,
        null,
        new Problem.Authoring(
            answerFolder,
            Settings.helper(yaml.get("generator"), folder),
            validator == null ? List.of() : List.of(validator),
            TestFile.Settings.plain(comparison, true),
            List.of()));
  }

  /** Whether a file is there for people to read. */
  public static boolean isProse(Path file) {
    return Folders.name(file)
        .matches(
            "(?i)(readme|licen[cs]e|copying|notes|todo|statement|requirements|cmakelists)(\\.txt|\\.md)?");
  }

  private static ProblemLimits limits(YamlNode yaml) {
    YamlNode time = yaml.get("time_limit");
    YamlNode checkerTime = yaml.get("checker_time_limit");
    return new ProblemLimits(
        time.isPresent()
            ? new ProblemLimits.Given(Settings.millis(time), "assay.yaml")
            : new ProblemLimits.Given(DEFAULT_MILLIS, "the default"),
        yaml.get("memory_limit").whole(8, Settings.MAX_MEMORY_MIB, DEFAULT_MEMORY_MIB),
        Settings.optional(yaml.get("output_limit"), Settings.MAX_OUTPUT_MIB),
        OptionalInt.empty(),
        Limits.COMPILER,
        checkerTime.isPresent()
            ? new Limits(
                Settings.millis(checkerTime),
                Limits.CHECKER.memoryMib(),
                Limits.CHECKER.outputMib())
            : Limits.CHECKER);
  }

  private static Comparison comparison(YamlNode yaml) {
    Comparison.Mode mode =
        Comparison.Mode.valueOf(
            yaml.get("compare").choice("tokens", "lines", "exact").toUpperCase(Locale.ROOT));
    for (String key :
        List.of(
            "case_sensitive",
            "float_tolerance",
            "float_absolute_tolerance",
            "float_relative_tolerance")) {
      if (yaml.get(key).isPresent()
          && (mode != Comparison.Mode.TOKENS || yaml.get("checker").isPresent())) {
        throw yaml.get(key).fault("applies only to 'compare: tokens' without a checker");
      }
    }
    YamlNode both = yaml.get("float_tolerance");
    return new Comparison(
        mode,
        yaml.get("case_sensitive").flag(true),
        false,
        tolerance(yaml.get("float_absolute_tolerance").or(both)),
        tolerance(yaml.get("float_relative_tolerance").or(both)));
  }

  private static @Nullable Double tolerance(YamlNode node) {
    return node.isPresent() ? node.number(0, Double.POSITIVE_INFINITY) : null;
  }

  private static @Nullable Checking checking(YamlNode yaml, Path folder) {
    ProgramSource checker = Settings.helper(yaml.get("checker"), folder);
    Protocol protocol =
        Protocol.valueOf(
            yaml.get("checker_protocol")
                .choice("testlib", "icpc", "interactive")
                .toUpperCase(Locale.ROOT));
    if (protocol == Protocol.INTERACTIVE && yaml.get("cases").isPresent()) {
      throw yaml.get("cases").fault("does not apply to an interactive problem");
    }
    for (String key : List.of("checker_protocol", "checker_time_limit", "test_points")) {
      if (checker == null && yaml.get(key).isPresent()) {
        throw yaml.get(key).fault("needs a checker");
      }
    }
    return checker == null
        ? null
        : new Checking(
            protocol, List.of(checker), 1, yaml.get("test_points").number(0.000001, 1e9, 1));
  }
}
