package dev.assay.intake.folder;

import dev.assay.intake.ProblemReader;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import dev.assay.model.Comparison;
import dev.assay.model.TestFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a problem's inputs, and the answer to each. */
final class TestPairing {
  private static final List<String> ANSWER_ENDINGS = List.of(".out", ".ans", ".txt");

  private static final Pattern PUBLIC =
      Pattern.compile(
          "(?is)(?!.*(secret|hidden|private))(.*/)?(sample|example|public)s?[-_. ]?\\d*(/.*)?");

  private final Path folder;
  private final Path answerFolder;
  private final Set<Path> excluded;
  private final ProblemReader.Location location;

  TestPairing(ProblemReader.Location location, Set<Path> excluded) {
    this.location = location;
    this.excluded = excluded;
    folder = location.folder();
    answerFolder = location.answerFolder();
  }

  List<TestFile> tests(Comparison comparison) throws IOException {
    Map<String, Path> own = files(folder);
    Map<String, Path> expected = answerFolder.equals(folder) ? Map.of() : files(answerFolder);
    Set<Path> unused = new LinkedHashSet<>(expected.values());
    unused.addAll(own.values());
    List<TestFile> tests = new ArrayList<>();
    for (Map.Entry<String, Path> entry : own.entrySet()) {
      String stem = Folders.stem(entry.getKey());
      boolean isIn = entry.getKey().endsWith(".in");
      // Beside NAME.in, NAME.txt is an answer.
      if (!isIn && !(entry.getKey().endsWith(".txt") && !own.containsKey(stem + ".in"))) {
        continue;
      }
      List<Path> answers = new ArrayList<>();
      for (Map<String, Path> place : List.of(expected, own)) {
        for (String ending : ANSWER_ENDINGS) {
          Path answer = place.get(stem + ending);
          if (answer != null && !answer.equals(entry.getValue())) {
            answers.add(answer);
          }
        }
      }
      unused.remove(entry.getValue());
      answers.forEach(unused::remove);
      if (answers.isEmpty() && PlainFolderReader.isProse(entry.getValue())) {
        continue;
      }
      if (answers.size() > 1) {
        location.warn(
            "%s is passed over: the answer to %s is %s"
                .formatted(
                    Folders.shown(answers.get(1)), entry.getKey(), Folders.shown(answers.get(0))));
      }
      String name = folder.relativize(entry.getValue()).toString();
      boolean secret = !PUBLIC.matcher(stem).matches();
      Path answer = answers.isEmpty() ? null : answers.get(0);
      tests.add(
          new TestFile(
              name, entry.getValue(), answer, TestFile.Settings.plain(comparison, secret)));
    }
    unused.stream()
        .filter(path -> !Folders.name(path).endsWith(".in") && !PlainFolderReader.isProse(path))
        .forEach(
            path -> location.fail(Folders.shown(path) + " is an orphaned answer: it has no input"));
    return tests;
  }

  /** The test files below a folder in natural order, by path with a lower-case ending. */
  private Map<String, Path> files(Path root) throws IOException {
    Map<String, Path> found = new LinkedHashMap<>();
    if (Files.isDirectory(root)) {
      collect(root, root, new HashSet<>(), found);
    }
    return found;
  }

  private void collect(Path root, Path at, Set<Path> above, Map<String, Path> found)
      throws IOException {
    Path real = at.toRealPath();
    if (!above.add(real)) {
      location.warn(Folders.shown(at) + " is a link to a folder above it, and is passed over");
      return;
    }
    for (Path entry : Folders.listVisible(at)) {
      String name = root.relativize(entry).toString();
      String ending = Folders.extension(name).toLowerCase(Locale.ROOT);
      if (excluded.contains(entry)) {
        continue;
      }
      if (Files.isDirectory(entry)) {
        try {
          collect(root, entry, above, found);
        } catch (IOException e) {
          location.fail("cannot read " + Texts.fileAndCause(e));
        }
      } else if ((ending.equals(".in") || ANSWER_ENDINGS.contains(ending))
          && !isCompilerOutput(root, entry)) {
        // macOS spells accents apart from their letters, and other systems do not.
        String key = Normalizer.normalize(Folders.stem(name), Normalizer.Form.NFC) + ending;
        if (found.putIfAbsent(key, entry) != null) {
          location.fail(
              Folders.shown(entry) + " cannot be told from another file's name; rename it");
        }
      }
    }
    above.remove(real);
  }

  /** A compiler's a.out is not an answer, but the answer to a.in is. */
  private boolean isCompilerOutput(Path root, Path entry) {
    return Folders.name(entry).equals("a.out")
        && Stream.of("a.in", "a.txt")
            .noneMatch(
                input ->
                    Files.exists(folder.resolve(root.relativize(entry)).resolveSibling(input)));
  }
}
