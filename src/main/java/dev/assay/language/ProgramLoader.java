package dev.assay.language;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.io.Folders;
import dev.assay.io.LinearPattern;
import dev.assay.io.TextFiles;
import dev.assay.io.Texts;
import dev.assay.model.problem.ProgramSource;
import dev.assay.model.problem.SubmissionRules;
import dev.assay.model.run.EntryChoice;
import dev.assay.model.task.Content;
import dev.assay.model.task.Program;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a program from disk, adds what its problem includes, and finds the ways to build it. */
public final class ProgramLoader {
  private static final int MOST_ENTRIES = 12;

  private static final Set<String> BUILT_BY_MAKE = Set.of("c", "cpp");

  private static final Pattern STATES_ENCODING =
      Pattern.compile("\\A(.*\\R)?[ \\t]*#.*coding[:=][ \\t]*(?!(?i)utf-?8)");

  private final Toolchains toolchains;
  private final Keeper keeper;
  private final ProgramSource source;
  private final SourceFiles own;
  private String lack = "";
  private final Set<String> recoded = new TreeSet<>();
  private final Map<String, Program.File> ownSources = new TreeMap<>();

  /** Keeps bytes so that tasks can name them by content. */
  public interface Keeper {
    Content keep(byte[] bytes) throws IOException;
  }

  private ProgramLoader(ProgramSource source, Toolchains toolchains, Keeper keeper)
      throws UnusableProgram {
    // The modules that a helper's script imports must not be taken for the program.
    boolean isScript =
        source.helper()
            && source.entry() == null
            && Folders.name(source.path()).endsWith(".py")
            && Files.isRegularFile(source.path());
    this.source = isScript ? source.withEntry(Folders.name(source.path())) : source;
    this.toolchains = toolchains;
    this.keeper = keeper;
    own = new SourceFiles(source.path(), source.helper(), source.rules().ignore());
  }

  public static LoadedProgram load(ProgramSource source, Toolchains toolchains, Keeper keeper)
      throws UnusableProgram, IOException {
    return new ProgramLoader(source, toolchains, keeper).load();
  }

  private LoadedProgram load() throws UnusableProgram, IOException {
    long ownBytes = own.files.values().stream().mapToLong(bytes -> bytes.length).sum();
    if (!source.helper()) {
      own.unwrap();
      own.mendNames(toolchains.languages());
    }
    List<Language> languages = languages();
    if (source.helper() && !Files.isDirectory(source.path())) {
      for (Path sibling : Folders.list(Folders.parent(source.path()))) {
        if (SourceSet.HEADERS.contains(Folders.extension(Folders.name(sibling)))) {
          own.files.putAll(new SourceFiles(sibling, true, List.of()).files);
        }
      }
      for (Path need : Dependencies.of(source.path().toAbsolutePath())) {
        own.files.put(
            Folders.parent(source.path()).normalize().relativize(need).toString(),
            Files.readAllBytes(need));
      }
    }
    List<Candidate> stated = new ArrayList<>();
    List<Candidate> found = new ArrayList<>();
    for (Language language : languages) {
      addCandidates(language, stated, found);
    }
    String wanted = wantedEntry();
    found.sort(Comparator.comparing(candidate -> !candidate.likely()));
    Optional<Candidate> made =
        source.helper() || source.rules().ofPackage()
            ? Optional.empty()
            : Makefiles.instead(stated.isEmpty() ? found.get(0) : stated.get(0), wanted);
    if (made.isPresent() && included(made.get().language()).containsKey(made.get().entry())) {
      stated = List.of(made.get());
    } else if (made.isPresent()
        && stated.isEmpty()
        && BUILT_BY_MAKE.contains(made.get().language().id())) {
      found.add(0, made.get());
    } else if (stated.isEmpty() && wanted != null && Files.isDirectory(source.path())) {
      own.guesses.add("it has no " + wanted);
    }

    return new LoadedProgram(
        stated.isEmpty() ? found : stated,
        List.copyOf(ownSources.values()),
        ownBytes,
        String.join("; ", own.guesses),
        own.doubt,
        loss(recoded),
        lack);
  }

  private List<Language> languages() throws UnusableProgram {
    Languages declared = toolchains.languages();
    String named =
        source.language() != null ? source.language() : source.rules().conventions().language();
    if (named == null
        && source.helper()
        && (own.files.containsKey("build") || own.files.containsKey("run"))) {
      named = Languages.SCRIPTS;
    }
    if (named != null) {
      String missing = "the language '" + named + "' is not declared";
      return List.of(declared.find(named).orElseThrow(() -> new UnusableProgram(missing)));
    }
    Map<String, Language> byId = new LinkedHashMap<>();
    for (String name : own.files.keySet()) {
      declared.ofFile(name, own.firstLine(name)).ifPresent(one -> byId.putIfAbsent(one.id(), one));
    }
    List<Language> found = new ArrayList<>(byId.values());
    for (Language chosen : List.copyOf(found)) {
      if (!chosen.files().auxiliary()) {
        found.removeIf(other -> other.files().auxiliary());
      }
      // A shebang in one file speaks for the others with the same ending.
      if (!chosen.shebang().isEmpty()) {
        found.removeIf(
            other ->
                other.shebang().isEmpty()
                    && !Collections.disjoint(other.extensions(), chosen.extensions()));
      }
    }
    if (found.isEmpty()) {
      String names = Texts.cut(String.join(", ", own.files.keySet()), 200);
      throw new UnusableProgram(
          names.isEmpty() ? "it has no files" : "no known language: " + names);
    }
    for (Language wanted : found) {
      Language used = toolchains.available(wanted);
      if (!used.id().equals(wanted.id())) {
        lack = toolchains.of(wanted.id()).fault() + ", so it was run as " + used.name();
      }
    }
    return found.stream().map(toolchains::available).toList();
  }

  /** Adds a language's candidates: those that a driver or a setting states, or else all found. */
  private void addCandidates(Language language, List<Candidate> stated, List<Candidate> found)
      throws UnusableProgram, IOException {
    Map<String, byte[]> filled = Starter.missingFrom(own, Starter.read(source.rules()), language);
    Map<String, byte[]> files = new TreeMap<>(own.files);
    files.putAll(filled);
    Map<String, byte[]> included = included(language);
    if (Makefiles.NAMES.stream().anyMatch(included::containsKey)) {
      Makefiles.NAMES.forEach(files::remove);
    }
    IncludedFiles.renameForDriver(
        files, included, language, source.rules().conventions().moduleNames());
    files.putAll(included);
    List<Program.File> kept = new ArrayList<>();
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      file.setValue(prepared(file.getKey(), file.getValue(), language));
      kept.add(new Program.File(file.getKey(), keeper.keep(file.getValue())));
    }
    kept.stream()
        .filter(
            file ->
                !included.containsKey(file.name())
                    && !filled.containsKey(file.name())
                    && isCode(file.name(), language))
        .forEach(file -> ownSources.put(file.name(), file));
    EntryPoints points = new EntryPoints(new SourceSet(language, files), included.keySet());
    Optional<String> driver =
        source.entry() != null ? Optional.empty() : points.driver(source.rules().notDrivers());
    String wanted = wantedEntry();
    Optional<String> named = driver.isPresent() || wanted == null ? driver : points.named(wanted);
    if (named.isPresent()) {
      stated.addAll(
          candidates(
              points,
              kept,
              new EntryPoints.Start(named.get(), true),
              driver.isPresent() ? null : wanted));
      return;
    }
    if (!source.rules().ofPackage() && !source.rules().mayStartItself()) {
      foreignDriver(included, language)
          .ifPresent(
              file ->
                  own.guess(
                      "it is not in the language of the problem's driver " + file,
                      EntryChoice.Doubt.IF_IT_PASSES));
    }
    List<EntryPoints.Start> starts = points.starts();
    // A program of the starter's counts only where the student has written none.
    if (!language.entry().script()
        && starts.stream()
            .anyMatch(
                start ->
                    !filled.containsKey(start.file())
                        && points.sources().mains(start.file()) > 0)) {
      starts = starts.stream().filter(start -> !filled.containsKey(start.file())).toList();
    }
    if (starts.isEmpty()) {
      // Included files replaced all of its own, or its language has no source files.
      String file = points.sources().names().stream().findFirst().orElse("");
      starts = List.of(new EntryPoints.Start(file, true));
    }
    for (EntryPoints.Start start : starts.subList(0, Math.min(MOST_ENTRIES, starts.size()))) {
      found.addAll(candidates(points, kept, start, null));
    }
  }

  /** An included file that starts programs of another language. */
  private Optional<String> foreignDriver(Map<String, byte[]> included, Language language) {
    return included.keySet().stream()
        .flatMap(name -> toolchains.languages().ofFile(name, "").stream())
        .distinct()
        .filter(other -> !other.equals(language) && !other.files().auxiliary())
        .flatMap(
            other ->
                new EntryPoints(new SourceSet(other, included), included.keySet())
                    .driver(Set.of()).stream())
        .findFirst();
  }

  private Map<String, byte[]> included(Language language) throws UnusableProgram {
    return new IncludedFiles(source.rules(), toolchains.languages())
        .forProgram(language, own.files);
  }

  private List<Candidate> candidates(
      EntryPoints points,
      List<Program.File> files,
      EntryPoints.Start start,
      @Nullable String wanted) {
    SourceSet sources = points.sources();
    Language language = sources.language;
    String file = start.file();
    if (file.isEmpty()) {
      return List.of(
          new Candidate(
              language, "", true, new Program(language.id(), files, null), List.of(), ""));
    }
    boolean byClass = wanted != null && !language.isSource(wanted) && language.uses("{entry}");
    String entry = byClass ? requireNonNull(wanted) : file;
    String shown = byClass || points.included().contains(file) ? entry : own.wrapper + file;
    Program program =
        new Program(
            language.id(),
            files,
            commandEntry(sources, entry),
            null,
            source.rules().conventions().judgeMacro());
    boolean severalMains = !byClass && language.uses("{entry}") && sources.mains(file) > 1;
    List<Candidate> candidates = new ArrayList<>();
    for (Set<String> compiled : points.sourceSets(file)) {
      List<String> uncompiled =
          sources.names().stream().filter(name -> !compiled.contains(name)).toList();
      String remark = severalMains ? shown + " has several main methods" : "";
      List<String> rivals = uncompiled.stream().filter(name -> sources.mains(name) > 0).toList();
      boolean dropsOwnMain = points.included().contains(file) && !rivals.isEmpty();
      if (dropsOwnMain && candidates.isEmpty()) {
        remark =
            Texts.join(
                remark,
                "left out, as the problem's driver has the main: " + String.join(", ", rivals));
      } else if (!candidates.isEmpty() && !uncompiled.isEmpty()) {
        remark =
            Texts.join(
                remark,
                "it compiles only without " + Texts.cut(String.join(", ", uncompiled), 200));
      }
      candidates.add(
          new Candidate(
              language,
              shown,
              start.likely(),
              program,
              uncompiled,
              remark,
              severalMains || dropsOwnMain));
    }
    return candidates;
  }

  /** What a language's commands are told to start, if they ask. */
  static @Nullable String commandEntry(SourceSet sources, String entry) {
    Language language = sources.language;
    if (language.uses(EntryPoints.KOTLIN_CLASS)) {
      return EntryPoints.kotlinClass(entry, sources.text(entry));
    } else if (language.uses("{entry}")) {
      return sources.names().equals(Set.of(entry)) ? null : entry;
    }
    return language.uses("{main}") ? entry : null;
  }

  private static boolean isCode(String name, Language language) {
    return language.isSource(name) || SourceSet.HEADERS.contains(Folders.extension(name));
  }

  private @Nullable String wantedEntry() {
    return source.entry() != null ? source.entry() : source.rules().entry();
  }

  /**
   * A source for a compiler that refuses a stray byte even in a comment.
   *
   * @param onLoss is run if such a byte was replaced outside comments
   */
  static byte[] asUtf8(byte[] source, boolean isScript, Runnable onLoss) throws IOException {
    byte[] bytes = TextFiles.asUtf8(new ByteArrayInputStream(source)).readAllBytes();
    String text = new String(bytes, UTF_8);
    if (text.indexOf('\uFFFD') < 0 || STATES_ENCODING.matcher(text).find()) {
      return bytes;
    }
    if (Lexer.tokens(text, isScript).stream()
        .anyMatch(
            token -> token.kind() != Lexer.Kind.COMMENT && token.text().indexOf('\uFFFD') >= 0)) {
      onLoss.run();
    }
    return text.getBytes(UTF_8);
  }

  static String loss(Set<String> recoded) {
    return recoded.isEmpty()
        ? ""
        : String.join(", ", recoded)
            + " is not saved as UTF-8, so some of its characters were lost";
  }

  private byte[] prepared(String name, byte[] bytes, Language language) throws IOException {
    byte[] result = bytes;
    if (language.isSource(name) && language.files().utf8()) {
      result = asUtf8(bytes, language.entry().script(), () -> recoded.add(own.wrapper + name));
    } else if (isCode(name, language)) {
      result = TextFiles.asUtf8(new ByteArrayInputStream(bytes)).readAllBytes();
    }
    if (!source.constants().isEmpty()) {
      Map<String, String> asBytes = new HashMap<>(source.constants());
      asBytes.replaceAll((key, value) -> new String(value.getBytes(UTF_8), ISO_8859_1));
      result = ProgramSource.expand(new String(result, ISO_8859_1), asBytes).getBytes(ISO_8859_1);
    }
    return result;
  }

  /** Finds the files that a problem adds to a program in some language. */
  record IncludedFiles(SubmissionRules rules, Languages languages) {
    Map<String, byte[]> forProgram(Language language, Map<String, byte[]> own)
        throws UnusableProgram {
      Map<String, byte[]> included = all(language);
      if (rules.mayStartItself() && !included.isEmpty()) {
        Map<String, byte[]> both = new TreeMap<>(own);
        both.putAll(included);
        SourceSet sources = new SourceSet(language, both);
        Optional<String> driver =
            new EntryPoints(sources, included.keySet()).driver(rules.notDrivers());
        if (startsItself(new SourceSet(language, own), sources, driver, included.keySet())) {
          driver.ifPresent(included::remove);
          Makefiles.NAMES.forEach(included::remove);
          included.keySet().removeAll(own.keySet());
        }
      }
      return included;
    }

    /**
     * Gives a program's only source file the first of some names that an included file calls for.
     */
    static void renameForDriver(
        Map<String, byte[]> own,
        Map<String, byte[]> included,
        Language language,
        List<String> names) {
      List<String> sources = own.keySet().stream().filter(language::isSource).toList();
      if (sources.size() != 1 || included.isEmpty()) {
        return;
      }
      SourceSet drivers = new SourceSet(language, included);
      for (String name :
          names.isEmpty() && language.entry().script()
              ? modulesCalled(drivers, new SourceSet(language, own), sources.get(0))
              : names) {
        String wanted = name + language.extensions().get(0);
        if (drivers.names().stream().anyMatch(driver -> drivers.mentions(driver, wanted))) {
          own.put(wanted, requireNonNull(own.remove(sources.get(0))));
          return;
        }
      }
    }

    /**
     * The modules from which included scripts take something that a file defines, unless they
     * import the file itself.
     */
    private static List<String> modulesCalled(SourceSet drivers, SourceSet own, String file) {
      List<String> modules = new ArrayList<>();
      Set<String> defined =
          Set.copyOf(new LinearPattern("(?m)^(?:def|class) +(\\w+)").all(own.text(file), 1));
      for (String driver : drivers.names()) {
        if (drivers.mentions(driver, file)) {
          return List.of();
        }
        new LinearPattern("from (\\w+) import ([\\w, ]+)|(\\w+)\\.(\\w+)")
            .forEachMatch(
                drivers.text(driver),
                use -> {
                  if (!Collections.disjoint(defined, List.of(use.get(1).split("[, ]+", -1)))
                      && !drivers.names().contains(use.get(0) + ".py")) {
                    modules.add(use.get(0));
                  }
                });
      }
      return modules.stream().distinct().count() == 1 ? modules : List.of();
    }

    /**
     * Whether the submission is a whole program: compiled code with a main, or a script with
     * top-level statements that the driver does not import.
     */
    private static boolean startsItself(
        SourceSet own, SourceSet all, Optional<String> driver, Set<String> included) {
      if (!own.language.entry().script()) {
        return own.names().stream().anyMatch(file -> own.mains(file) > 0);
      }
      LinearPattern statement =
          new LinearPattern(
              "(?m)^(?:(?:if|for|while|with|try)\\b|[\\w.]+\\(|\\w.*(?:input|read\\w*)\\()");
      boolean onlyDefines =
          own.names().stream()
              .allMatch(
                  file ->
                      statement.all(own.text(file), 0).stream()
                          .allMatch(line -> line.startsWith("def ")));
      return driver.isEmpty()
          || (!onlyDefines
              && own.names().stream()
                  .noneMatch(file -> !included.contains(file) && all.mentions(driver.get(), file)));
    }

    private Map<String, byte[]> all(Language language) throws UnusableProgram {
      Path includes = rules.includes();
      if (includes == null || !Files.isDirectory(includes)) {
        return new TreeMap<>();
      }
      for (String name : List.of(language.id().replace("pypy", "python"), "default")) {
        if (Files.isDirectory(includes.resolve(name))) {
          return new SourceFiles(includes.resolve(name), true, List.of()).files;
        }
      }
      Map<String, byte[]> loose = new SourceFiles(includes, true, List.of()).files;
      loose.keySet().removeIf(this::isForAnotherLanguage);
      return loose;
    }

    private boolean isForAnotherLanguage(String included) {
      int slash = included.indexOf('/');
      return slash > 0
          && (rules.ofPackage() || languages.find(included.substring(0, slash)).isPresent());
    }
  }
}
