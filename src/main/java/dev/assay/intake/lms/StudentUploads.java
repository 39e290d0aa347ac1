package dev.assay.intake.lms;

import static java.util.Objects.requireNonNull;

import dev.assay.intake.files.Zips;
import dev.assay.io.AssayException;
import dev.assay.io.Data;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import dev.assay.model.ProgramSource;
import dev.assay.model.Submission;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All that one student handed in. */
final class StudentUploads {
  private static final Pattern DOCUMENT =
      Pattern.compile(
          "(?i).*\\.(pdf|docx?|odt|rtf|pptx?|xlsx?|pages|html?|png|jpe?g|gif|heic|mp4|mov|rar|7z|gz|tgz|tar|exe|class|o)");
  private static final int ZIP_DEPTH = 3;
  private static final int TEXT_LENGTH = 1 << 18;

  final String name;
  private final String student;
  boolean late;
  private final String id;
  private final List<Entry> entries = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private long room = (long) Zips.FOR_STUDENTS.mebibytes() << 20;

  private record Entry(Path path, String name, long order) {}

  StudentUploads(String name, String student, String id) {
    this.name = name;
    this.student = student;
    this.id = id;
  }

  /** Adds a file, or with no name a folder of them; see {@link Upload} for the order. */
  void add(Path path, String fileName, long order) {
    entries.add(new Entry(path, fileName, order));
  }

  /** Gathers the files that count, below an empty folder. */
  Submission submission(Path temp, Function<String, Optional<String>> languageOf)
      throws IOException {
    Submission.Code code;
    try {
      Path root = Files.createDirectory(temp.resolve("program"));
      for (Upload upload : counting(temp, languageOf)) {
        merge(upload.folder(), root);
      }
      List<Path> inside = Folders.list(root);
      for (; inside.size() == 1 && Files.isDirectory(inside.get(0)); inside = Folders.list(root)) {
        root = inside.get(0);
      }
      code =
          inside.isEmpty()
              ? new Submission.Unusable("no source file was handed in")
              : new Submission.Source(ProgramSource.solution(root));
    } catch (AssayException e) {
      code = new Submission.Unusable(e.getMessage());
    } catch (AccessDeniedException | FileAlreadyExistsException | NoSuchFileException e) {
      code = new Submission.Unusable("cannot read " + Texts.fileAndCause(e));
    }
    return new Submission(
        name,
        new Submission.Author(Submission.Role.CONTESTANT, student, id, late),
        code,
        List.of(),
        Texts.cut(Texts.join(late ? "late" : "", String.join("; ", notes)), Texts.MESSAGE_LENGTH));
  }

  private List<Upload> counting(Path temp, Function<String, Optional<String>> languageOf)
      throws IOException {
    List<Upload> candidates = new ArrayList<>();
    for (Entry entry :
        entries.stream().sorted(Comparator.comparingLong(Entry::order).reversed()).toList()) {
      Path folder = Files.createTempDirectory(temp, "upload");
      Path target = folder.resolve(Upload.originalName(entry.name(), entry.order())).normalize();
      gather(entry.path(), target, folder, 0);
      try (Stream<Path> files = Files.walk(folder)) {
        Optional<String> language =
            files
                .sorted()
                .flatMap(file -> languageOf.apply(Folders.name(file)).stream())
                .findFirst();
        boolean single =
            language.isPresent()
                && Files.isRegularFile(entry.path())
                && !Upload.isZip(entry.name());
        String text = single ? Data.of(entry.path()).excerpt(TEXT_LENGTH) : "";
        candidates.add(new Upload(entry.name(), entry.order(), folder, language, text));
      }
    }
    // A module may be tied to the newest file only through an older one, so this goes round until
    // nothing joins.
    List<Upload> kept = new ArrayList<>();
    for (int before = -1; before < kept.size(); ) {
      before = kept.size();
      for (Upload upload : List.copyOf(candidates)) {
        if (!upload.isReplacedBy(kept)) {
          kept.add(upload);
          candidates.remove(upload);
        }
      }
    }
    candidates.forEach(upload -> notes.add("replaced by a later upload: " + upload.name()));
    return kept;
  }

  private void gather(Path from, Path to, Path root, int zipDepth) throws IOException {
    String shown = root.relativize(to).toString();
    if (!to.startsWith(root) || Files.isSymbolicLink(from)) {
      notes.add("a link, not used: " + shown);
    } else if (Files.isDirectory(from)) {
      for (Path child : Folders.listVisible(from)) {
        gather(child, to.resolve(requireNonNull(child.getFileName())), root, zipDepth);
      }
    } else if (Upload.isZip(shown) && zipDepth < ZIP_DEPTH) {
      gatherZip(from, to, root, zipDepth);
    } else if (DOCUMENT.matcher(shown).matches()
        || Upload.isZip(shown)
        || !Files.isRegularFile(from)) {
      notes.add("not a source file: " + shown);
    } else if ((room -= Files.size(from)) < 0) {
      throw AssayException.usage("it is larger than " + Zips.FOR_STUDENTS.mebibytes() + " MiB");
    } else {
      merge(from, to);
    }
  }

  private void gatherZip(Path zip, Path to, Path root, int zipDepth) throws IOException {
    Path unpacked = Files.createTempDirectory(Folders.parent(root), "zip");
    try {
      Zips.unpack(zip, unpacked, Zips.FOR_STUDENTS);
    } catch (AssayException e) {
      notes.add(e.getMessage());
      Folders.delete(unpacked);
    }
    if (Files.exists(unpacked)) {
      gather(unpacked, Folders.parent(to), root, zipDepth + 1);
      Folders.delete(unpacked);
    }
  }

  private static void merge(Path from, Path to) throws IOException {
    if (Files.isDirectory(from)) {
      for (Path child : Folders.list(from)) {
        merge(child, to.resolve(requireNonNull(child.getFileName())));
      }
    } else if (!Files.exists(to)) {
      Files.createDirectories(Folders.parent(to));
      Files.copy(from, to);
    } else if (Files.isDirectory(to) || Files.mismatch(from, to) >= 0) {
      throw AssayException.usage("two different files are named " + Folders.name(to));
    }
  }
}
