package dev.assay.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.io.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Files for the readers to find. */
public final class SampleFiles {
  private SampleFiles() {}

  public static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Writes files that each hold their own name. */
  public static void create(Path folder, String... names) throws IOException {
    for (String name : names) {
      write(folder.resolve(name), name);
    }
  }

  /** Writes a zip of names and texts in turn. */
  public static Path zip(Path file, String... namesAndTexts) throws IOException {
    Files.createDirectories(file.getParent());
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      for (int i = 0; i < namesAndTexts.length; i += 2) {
        out.putNextEntry(new ZipEntry(namesAndTexts[i]));
        out.write(namesAndTexts[i + 1].getBytes(UTF_8));
      }
    }
    return file;
  }

  /** The paths of the files below a folder, sorted. */
  public static List<String> below(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  public static Optional<String> languageOf(String name) {
    return Optional.of(Folders.extension(name)).filter(Set.of(".c", ".py")::contains);
  }
}
