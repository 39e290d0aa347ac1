package dev.assay.intake.lms;

import static java.util.Objects.requireNonNull;

import dev.assay.intake.files.Zips;
import dev.assay.model.AssayException;
import dev.assay.model.Folders;
import dev.assay.model.ProgramSource;
import dev.assay.model.Submission;
import dev.assay.model.Texts;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** All that one student handed in. */
final class Handin {
  private static final Pattern DOCUMENT =
      Pattern.compile(
          "(?i).*\\.(pdf|docx?|odt|rtf|pptx?|xlsx?|pages|html?|png|jpe?g|gif|heic|mp4|mov|rar|7z|gz|tgz|tar|exe|class|o)");
  private static final int ZIP_DEPTH = 3;

  final String name;
  final String student;
  boolean late;
  private long room = (long) Zips.FOR_STUDENTS.mebibytes() << 20;
  private final String id;
  private final List<Upload> uploads = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * A file, or a folder of them.
   *
   * @param order grows with each upload; 0 where the system keeps only the latest
   */
  private record Upload(Path path, String name, long order) {
    /** Canvas adds -1, -2 and so on to a name that was handed in before. */
    String originalName() {
      return order == 0 ? name : name.replaceFirst("-\\d+(\\.[^.]+)$", "$1");
    }
  }

  Handin(String name, String student, String id) {
    this.name = name;
    this.student = student;
    this.id = id;
  }

  void add(Path path, String fileName, long order) {
    uploads.add(new Upload(path, fileName, order));
  }

  /** Gathers the files that count in an empty folder. */
  Submission submission(
      Path folder, boolean hasNamesake, Function<String, Optional<String>> languageOf)
      throws IOException {
    Submission.Code code;
    try {
      for (Upload upload : latest(languageOf)) {
        gather(upload.path(), folder.resolve(upload.originalName()).normalize(), folder, 0);
      }
      List<Path> entries = Folders.list(folder);
      Path root = folder;
      for (;
          entries.size() == 1 && Files.isDirectory(entries.get(0));
          entries = Folders.list(root)) {
        root = entries.get(0);
      }
      code =
          entries.isEmpty()
              ? new Submission.Unusable("no source file was handed in")
              : new Submission.Source(ProgramSource.solution(root));
    } catch (AssayException e) {
      code = new Submission.Unusable(e.getMessage());
    } catch (AccessDeniedException | FileAlreadyExistsException | NoSuchFileException e) {
      code = new Submission.Unusable("cannot read " + Texts.fileAndCause(e));
    }
    String contestant =
        hasNamesake ? student + " (" + id.substring(id.indexOf(':') + 1) + ")" : student;
    return new Submission(
        name,
        new Submission.Author(Submission.Role.CONTESTANT, contestant, id, late),
        code,
        List.of(),
        Texts.cut(Texts.join(late ? "late" : "", String.join("; ", notes)), Texts.MESSAGE_LENGTH));
  }

  /** The last upload of each name, and of source files only those in the language used last. */
  private List<Upload> latest(Function<String, Optional<String>> languageOf) {
    List<Upload> newestFirst =
        uploads.stream().sorted(Comparator.comparingLong(Upload::order).reversed()).toList();
    Function<Upload, Optional<String>> kind =
        upload -> isZip(upload.name()) ? Optional.of("zip") : languageOf.apply(upload.name());
    Optional<String> lastKind =
        newestFirst.stream().flatMap(upload -> kind.apply(upload).stream()).findFirst();
    Set<String> names = new HashSet<>();
    List<Upload> kept = new ArrayList<>();
    for (Upload upload : newestFirst) {
      Optional<String> own = kind.apply(upload);
      if (upload.order() > 0
          && (!names.add(upload.originalName()) || (own.isPresent() && !own.equals(lastKind)))) {
        notes.add("replaced by a later upload: " + upload.name());
      } else {
        kept.add(upload);
      }
    }
    return kept;
  }

  private static boolean isZip(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".zip");
  }

  private void gather(Path from, Path to, Path root, int zipDepth) throws IOException {
    String shown = root.relativize(to).toString();
    if (!to.startsWith(root) || Files.isSymbolicLink(from)) {
      notes.add("a link, not used: " + shown);
    } else if (Files.isDirectory(from)) {
      for (Path child : Folders.listVisible(from)) {
        gather(child, to.resolve(requireNonNull(child.getFileName())), root, zipDepth);
      }
    } else if (isZip(shown) && zipDepth < ZIP_DEPTH) {
      Path unpacked = Files.createTempDirectory(Folders.parent(root), "zip");
      Zips.unpack(from, unpacked, Zips.FOR_STUDENTS);
      gather(unpacked, Folders.parent(to), root, zipDepth + 1);
      Folders.delete(unpacked);
    } else if (DOCUMENT.matcher(shown).matches() || isZip(shown) || !Files.isRegularFile(from)) {
      notes.add("not a source file: " + shown);
    } else if (Files.exists(to)) {
      if (Files.mismatch(from, to) >= 0) {
        throw AssayException.usage("two different files are named " + shown);
      }
    } else if ((room -= Files.size(from)) < 0) {
      throw AssayException.usage("it is larger than " + Zips.FOR_STUDENTS.mebibytes() + " MiB");
    } else {
      Files.createDirectories(Folders.parent(to));
      Files.copy(from, to);
    }
  }
}
