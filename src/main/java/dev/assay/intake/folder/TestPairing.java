package dev.assay.intake.folder;

import dev.assay.intake.ProblemReader;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import dev.assay.model.Comparison;
import dev.assay.model.TestFile;
import dev.assay.model.TestFileMaker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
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

  /** The test files below a folder in natural order, by path with a lower-case ending. */
  private record Listing(Path root, Map<String, Found> byKey) {}

  /** Its path is relative, which takes half the memory. */
  private static final class Found {
    final Path path;
    boolean used;

    Found(Path path) {
      this.path = path;
    }
  }

  List<TestFile> tests(Comparison comparison) throws IOException {
    Listing own = files(folder);
    List<Listing> listings =
        answerFolder.equals(folder) ? List.of(own) : List.of(files(answerFolder), own);
    TestFileMaker maker = new TestFileMaker(folder, answerFolder);
    List<TestFile> tests = new ArrayList<>();
    for (Map.Entry<String, Found> entry : own.byKey().entrySet()) {
      String stem = Folders.stem(entry.getKey());
      boolean isIn = entry.getKey().endsWith(".in");
      // Beside NAME.in, NAME.txt is an answer.
      if (!isIn && !(entry.getKey().endsWith(".txt") && !own.byKey().containsKey(stem + ".in"))) {
        continue;
      }
      entry.getValue().used = true;
      Path input = folder.resolve(entry.getValue().path);
      List<Path> answers = takeAnswers(stem, entry.getValue(), listings);
      if (answers.isEmpty() && PlainFolderReader.isProse(input)) {
        continue;
      }
      if (answers.size() > 1) {
        location.warn(
            "%s is passed over: the answer to %s is %s"
                .formatted(
                    Folders.shown(answers.get(1)), entry.getKey(), Folders.shown(answers.get(0))));
      }
      boolean secret = !PUBLIC.matcher(stem).matches();
      Path answer = answers.isEmpty() ? null : answers.get(0);
      tests.add(maker.make(input, answer, TestFile.Settings.plain(comparison, secret)));
    }
    listings.forEach(this::reportOrphans);
    return tests;
  }

  private static List<Path> takeAnswers(String stem, Found input, List<Listing> listings) {
    List<Path> answers = new ArrayList<>();
    for (Listing listing : listings) {
      for (String ending : ANSWER_ENDINGS) {
        Found answer = listing.byKey().get(stem + ending);
        if (answer != null && !answer.equals(input)) {
          answer.used = true;
          answers.add(listing.root().resolve(answer.path));
        }
      }
    }
    return answers;
  }

  private void reportOrphans(Listing listing) {
    listing.byKey().values().stream()
        .filter(found -> !found.used)
        .map(found -> listing.root().resolve(found.path))
        .filter(path -> !Folders.name(path).endsWith(".in") && !PlainFolderReader.isProse(path))
        .forEach(
            path -> location.fail(Folders.shown(path) + " is an orphaned answer: it has no input"));
  }

  private Listing files(Path root) throws IOException {
    Map<String, Found> found = new LinkedHashMap<>();
    if (Files.isDirectory(root)) {
      collect(root, root, new HashSet<>(), found);
    }
    return new Listing(root, found);
  }

  private void collect(Path root, Path at, Set<Path> above, Map<String, Found> found)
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
        if (found.putIfAbsent(key, new Found(root.relativize(entry))) != null) {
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
