package dev.assay.language;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.model.Content;
import dev.assay.model.Data;
import dev.assay.model.Fingerprint;
import dev.assay.model.Folders;
import dev.assay.model.Limits;
import dev.assay.model.Once;
import dev.assay.model.Program;
import dev.assay.model.Task;
import dev.assay.model.Texts;
import dev.assay.sandbox.Bounds;
import dev.assay.sandbox.Facts;
import dev.assay.sandbox.Invocation;
import dev.assay.sandbox.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Compiles programs in the sandbox, each once, and keeps the results by what they were made from.
 */
public final class Builder {
  private static final int SCRATCH_MIB = 512;
  private static final int PROCESSES = 512;
  private static final String MAIN = ".main";
  private static final String MESSAGES = ".messages";

  private final Sandbox sandbox;
  private final Toolchains toolchains;
  private final Content.Source contents;
  private final String engine;
  private final boolean reuse;
  private final Map<Task.Build, Once<Built>> builds = new ConcurrentHashMap<>();

  /**
   * Makes a builder.
   *
   * @param engine the fingerprint of Assay's own code
   * @param reuse whether builds from earlier runs count
   */
  public Builder(
      Sandbox sandbox,
      Toolchains toolchains,
      Content.Source contents,
      String engine,
      boolean reuse) {
    this.sandbox = sandbox;
    this.toolchains = toolchains;
    this.contents = contents;
    this.engine = engine;
    this.reuse = reuse;
  }

  /** Dates a kept build today, so that pruning spares it. */
  public void markUsed(Task.Build build) throws IOException {
    Path folder = sandbox.jail().builds().resolve(key(build));
    if (Files.isDirectory(folder)) {
      Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
    }
  }

  private String key(Task.Build build) {
    return Fingerprint.of(
        build,
        toolchains.of(build.program().language()).fingerprint(),
        engine,
        sandbox.jail().isolated());
  }

  public boolean hasBegun(Task.Build build) {
    return builds.containsKey(build);
  }

  public Built build(Task.Build build) throws IOException {
    return build(build, contents);
  }

  private Built build(Task.Build build, Content.Source files) throws IOException {
    try {
      return builds
          .computeIfAbsent(
              build,
              unused ->
                  new Once<>(
                      () -> {
                        try {
                          return findOrCompile(
                              build, files, sandbox.jail().builds().resolve(key(build)));
                        } catch (IOException e) {
                          throw new UncheckedIOException(e);
                        }
                      }))
          .get();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private Built findOrCompile(Task.Build build, Content.Source files, Path folder)
      throws IOException {
    Toolchain toolchain = toolchains.of(build.program().language());
    if (!toolchain.isUsable()) {
      return new Built.Impossible(toolchain.fault());
    }
    if (!reuse || !Files.isDirectory(folder)) {
      Optional<Built> failure = compile(build, files, toolchain, folder);
      if (failure.isPresent()) {
        return whoseFault(failure.get(), build, toolchain);
      }
    }
    Path main = folder.resolve(MAIN);
    return new Built.Ready(
        toolchain,
        folder,
        Files.exists(main)
            ? Files.readString(main).strip()
            : requireNonNullElse(build.program().entry(), ""),
        Files.readString(folder.resolve(MESSAGES)));
  }

  /**
   * A toolchain that cannot build its language's sample is broken, whatever the program is like.
   */
  private Built whoseFault(Built failure, Task.Build build, Toolchain toolchain)
      throws IOException {
    if (failure instanceof Built.Refused
        && !toolchain.language().sample().isEmpty()
        && !build.equals(sampleBuild(toolchain.language()))
        && buildSample(toolchain.language()) instanceof Built.Refused refused) {
      return new Built.Impossible(
          "the "
              + toolchain.language().name()
              + " toolchain cannot build even a trivial program: "
              + refused.messages());
    }
    return failure;
  }

  /** Builds the declared program that prints "ok". */
  public Built buildSample(Language language) throws IOException {
    return build(sampleBuild(language), unused -> Data.of(language.sample()));
  }

  private static Task.Build sampleBuild(Language language) throws IOException {
    String name = "sample" + language.extensions().get(0);
    Program.File file = new Program.File(name, Content.of(Data.of(language.sample())));
    return new Task.Build(
        new Program(language.id(), List.of(file), language.entry().names().isEmpty() ? null : name),
        Limits.COMPILER);
  }

  private Optional<Built> compile(
      Task.Build build, Content.Source files, Toolchain toolchain, Path folder) throws IOException {
    Language language = toolchain.language();

    Map<String, Data> sources = new TreeMap<>();
    for (Program.File file : build.program().files()) {
      sources.put(file.name(), files.data(file.content()));
    }
    if (language.commands().compile().isEmpty()) {
      store(sources, "", folder);
      return Optional.empty();
    }
    try (Facts facts = sandbox.run(compiler(build, toolchain, sources))) {
      String messages =
          Texts.cut(
              (facts.output().excerpt(Texts.MESSAGE_LENGTH) + "\n" + facts.errors()).strip(),
              Texts.MESSAGE_LENGTH);
      if (facts.exitedWith(0)) {
        store(facts.collected(), messages, folder);
        return Optional.empty();
      } else if (!facts.startError().isEmpty()
          || facts.tripped() == Facts.Tripped.CANCELLED
          || facts.wasKilledFromOutside()) {
        return Optional.of(
            new Built.Impossible("the " + language.name() + " compiler " + facts.ending()));
      }
      return Optional.of(
          new Built.Refused(
              facts.exited() && !messages.isEmpty()
                  ? messages
                  : ("the compiler " + facts.ending() + "\n" + messages).strip(),
              facts.tripped() == Facts.Tripped.CPU || facts.tripped() == Facts.Tripped.WALL));
    }
  }

  private static Invocation compiler(
      Task.Build build, Toolchain toolchain, Map<String, Data> sources) throws IOException {
    Language language = toolchain.language();
    Map<String, Data> files = new TreeMap<>();
    sources.forEach((name, data) -> files.put("work/" + name, data));
    if (language.commands().compile().contains(CommandTemplate.JAVA_BUILD)) {
      try (InputStream in = requireNonNull(Builder.class.getResourceAsStream("JavaBuild.class"))) {
        files.put("helper/dev/assay/language/JavaBuild.class", Data.of(in.readAllBytes()));
      }
    }
    Limits limits = build.limits();
    Bounds bounds =
        new Bounds(
            limits.cpuMillis(),
            2L * limits.cpuMillis(),
            limits.memoryMib(),
            64,
            limits.outputMib(),
            SCRATCH_MIB,
            PROCESSES);
    return new CommandTemplate(
            toolchain,
            ".",
            requireNonNullElse(build.program().entry(), ""),
            sources.keySet().stream().filter(language::isSource).toList(),
            limits)
        .invocation(language.commands().compile(), null, bounds)
        .withFiles(files, "work");
  }

  /** The folder appears whole or not at all, readable by the sandbox's user whatever the umask. */
  private static void store(Map<String, Data> files, String messages, Path folder)
      throws IOException {
    Path cache = Files.createDirectories(Folders.parent(folder));
    Path draft = Files.createTempDirectory(cache, "draft");
    try {
      for (Map.Entry<String, Data> file : files.entrySet()) {
        Path target = draft.resolve(file.getKey()).normalize();
        if (!target.startsWith(draft)) {
          throw new IOException("a program has a file outside its folder: " + file.getKey());
        }
        Files.createDirectories(Folders.parent(target));
        try (InputStream in = file.getValue().open()) {
          Files.copy(in, target, StandardCopyOption.REPLACE_EXISTING);
        }
      }
      Folders.delete(draft.resolve(MESSAGES));
      Files.writeString(draft.resolve(MESSAGES), messages);
      try (Stream<Path> all = Files.walk(draft)) {
        for (Path path : all.toList()) {
          Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
      }
      if (Files.exists(folder)) {
        Path old =
            Files.move(
                folder,
                cache.resolve(draft.getFileName() + "-old"),
                StandardCopyOption.ATOMIC_MOVE);
        Folders.delete(old);
      }
      Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Folders.delete(draft);
    }
  }
}
