package dev.assay.language;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.assay.io.Folders;
import dev.assay.io.TextFiles;
import dev.assay.io.Texts;
import dev.assay.model.Content;
import dev.assay.model.Program;
import dev.assay.model.ProgramSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a program from disk: decides its language, and adds what its problem includes. */
public final class ProgramLoader {
  private static final int MAX_FILES = 2000;
  private static final int MAX_MIB = 64;
  private static final Set<String> HEADERS = Set.of(".h", ".hh", ".hpp");

  private final Languages languages;
  private final Keeper keeper;

  /** Keeps bytes so that tasks can name them by content. */
  public interface Keeper {
    Content keep(byte[] bytes) throws IOException;
  }

  /**
   * A program that was read.
   *
   * @param ownBytes the size of its source without included files
   */
  public record Loaded(Program program, Language language, long ownBytes) {}

  public ProgramLoader(Languages languages, Keeper keeper) {
    this.languages = languages;
    this.keeper = keeper;
  }

  public Loaded load(ProgramSource source) throws UnusableProgram, IOException {
    NavigableMap<String, byte[]> files = read(source.path(), source.helper());
    Language language = language(source, files);
    long ownBytes =
        files.entrySet().stream()
            .filter(file -> language.isSource(file.getKey()))
            .mapToLong(file -> file.getValue().length)
            .sum();
    if (source.helper() && !Files.isDirectory(source.path())) {
      for (Path sibling : Folders.list(Folders.parent(source.path()))) {
        if (HEADERS.contains(Folders.extension(Folders.name(sibling)))) {
          files.putAll(read(sibling, true));
        }
      }
    }
    NavigableMap<String, byte[]> submitted = new TreeMap<>(files);
    Path includes = source.includes();
    if (includes != null) {
      Path own = includes.resolve(language.id().replace("pypy", "python"));
      Path folder = Files.isDirectory(own) ? own : includes.resolve("default");
      files.putAll(Files.isDirectory(folder) ? read(folder, true) : Map.of());
    }
    List<Program.File> kept = new ArrayList<>();
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      file.setValue(prepared(file.getKey(), file.getValue(), language, source));
      kept.add(new Program.File(file.getKey(), keeper.keep(file.getValue())));
    }
    // Included files start the program only under a name that says so.
    boolean driven = language.entry().names().stream().anyMatch(files::containsKey);
    String entry =
        source.entry() != null ? source.entry() : entry(language, driven ? files : submitted);
    return new Loaded(new Program(language.id(), kept, entry), language, ownBytes);
  }

  /** A contestant's links are not followed out of the submission, as they could lead to answers. */
  private static NavigableMap<String, byte[]> read(Path root, boolean trusted)
      throws UnusableProgram {
    NavigableMap<String, byte[]> files = new TreeMap<>();
    Path base = Files.isDirectory(root) ? root : Folders.parent(root);
    long room = (long) MAX_MIB << 20;
    Deque<Path> pending = new ArrayDeque<>(List.of(root));
    for (int visited = 0; !pending.isEmpty(); visited++) {
      Path path = pending.pop();
      try {
        if (visited > MAX_FILES) {
          throw new UnusableProgram("it has more than " + MAX_FILES + " files");
        } else if (!trusted
            && !path.equals(root)
            && Files.isSymbolicLink(path)
            && !path.toRealPath().startsWith(root.toRealPath())) {
          throw new UnusableProgram(
              base.relativize(path) + " is a link that leads outside the submission");
        } else if (Files.isDirectory(path)) {
          Folders.listVisible(path).forEach(pending::push);
        } else if ((room -= Files.size(path)) < 0) {
          throw new UnusableProgram("it is larger than " + MAX_MIB + " MiB");
        } else if (Files.isRegularFile(path)) {
          files.put(
              base.toAbsolutePath().relativize(path.toAbsolutePath()).toString(),
              Files.readAllBytes(path));
        }
      } catch (IOException e) {
        throw new UnusableProgram(
            "cannot read " + Folders.shown(path) + ": " + Texts.cause(e),
            e instanceof AccessDeniedException);
      }
    }
    return files;
  }

  private Language language(ProgramSource source, NavigableMap<String, byte[]> files)
      throws UnusableProgram {
    String named = source.language();
    if (named != null) {
      return languages
          .find(named)
          .orElseThrow(() -> new UnusableProgram("the language '" + named + "' is not declared"));
    } else if (source.helper() && (files.containsKey("build") || files.containsKey("run"))) {
      return languages.find(Languages.SCRIPTS).orElseThrow();
    }
    Map<String, Language> found = new TreeMap<>();
    files.forEach(
        (name, bytes) -> {
          String firstLine = Texts.firstLine(Texts.excerpt(bytes, 0, bytes.length, 200));
          languages
              .ofFile(name, firstLine)
              .ifPresent(language -> found.put(language.id(), language));
        });
    // A shebang in one file speaks for the others with the same ending.
    for (Language chosen : List.copyOf(found.values())) {
      if (!chosen.shebang().isEmpty()) {
        found
            .values()
            .removeIf(
                other ->
                    other.shebang().isEmpty()
                        && !Collections.disjoint(other.extensions(), chosen.extensions()));
      }
    }
    if (found.isEmpty()) {
      throw new UnusableProgram(
          files.isEmpty()
              ? "it has no files"
              : "no known language: " + Texts.cut(String.join(", ", files.keySet()), 200));
    } else if (found.size() > 1) {
      throw new UnusableProgram(
          "it mixes languages: "
              + found.values().stream().map(Language::name).collect(joining(", ")));
    }
    return found.values().iterator().next();
  }

  private static byte[] prepared(String name, byte[] bytes, Language language, ProgramSource source)
      throws IOException {
    byte[] result = bytes;
    if (language.isSource(name) || HEADERS.contains(Folders.extension(name))) {
      result = TextFiles.asUtf8(new ByteArrayInputStream(bytes)).readAllBytes();
    }
    if (!source.constants().isEmpty()) {
      Map<String, String> asBytes = new HashMap<>(source.constants());
      asBytes.replaceAll((key, value) -> new String(value.getBytes(UTF_8), ISO_8859_1));
      result = ProgramSource.expand(new String(result, ISO_8859_1), asBytes).getBytes(ISO_8859_1);
    }
    return result;
  }

  private static @Nullable String entry(Language language, NavigableMap<String, byte[]> files)
      throws UnusableProgram {
    List<String> sources = files.keySet().stream().filter(language::isSource).toList();
    if (language.entry().names().isEmpty()) {
      return null;
    } else if (sources.size() == 1) {
      return sources.get(0);
    }
    for (String name : language.entry().names()) {
      Optional<String> named =
          sources.stream()
              .filter(file -> file.equals(name) || file.endsWith("/" + name))
              .min(Comparator.comparingInt(String::length));
      if (named.isPresent()) {
        return named.get();
      }
    }
    Pattern startsHere = Pattern.compile(language.entry().pattern());
    List<String> marked =
        sources.stream()
            .filter(file -> startsHere.matcher(new String(files.get(file), UTF_8)).find())
            .toList();
    List<String> unnamed =
        (marked.isEmpty() ? sources : marked)
            .stream().filter(file -> !isNamedByAnother(file, sources, files)).toList();
    if (marked.size() != 1 && unnamed.size() != 1) {
      throw new UnusableProgram(
          "cannot tell which file starts the program; name it " + language.entry().names().get(0));
    }
    return (marked.size() == 1 ? marked : unnamed).get(0);
  }

  /** A file that another one imports is not where the program starts. */
  private static boolean isNamedByAnother(
      String file, List<String> sources, Map<String, byte[]> files) {
    String module = Folders.stem(file.substring(file.lastIndexOf('/') + 1));
    Pattern imported =
        Pattern.compile("\\b(import|from|require|mod)\\b.*\\b" + Pattern.quote(module) + "\\b");
    return sources.stream()
        .filter(other -> !other.equals(file))
        .anyMatch(other -> imported.matcher(new String(files.get(other), UTF_8)).find());
  }
}
