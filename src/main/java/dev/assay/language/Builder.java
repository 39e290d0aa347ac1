package dev.assay.language;

import static java.util.Objects.requireNonNullElse;

import dev.assay.model.Content;
import dev.assay.model.Data;
import dev.assay.model.Fingerprint;
import dev.assay.model.Limits;
import dev.assay.model.Once;
import dev.assay.model.Program;
import dev.assay.model.Task;
import dev.assay.model.Texts;
import dev.assay.sandbox.Facts;
import dev.assay.sandbox.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Compiles programs in the sandbox, each once, and keeps the results by what they were made from.
 */
public final class Builder {
  private static final String MAIN = ".main";

  private final Sandbox sandbox;
  private final Toolchains toolchains;
  private final Content.Source contents;
  private final String engine;
  private final boolean reuse;
  private final Map<Task.Build, Once<Built>> builds = new ConcurrentHashMap<>();
  private final Map<String, PrecompiledHeader> headers = new ConcurrentHashMap<>();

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
    folder(build).markUsed();
  }

  private BuildFolder folder(Task.Build build) {
    String key =
        Fingerprint.of(
            build,
            toolchains.of(build.program().language()).fingerprint(),
            engine,
            sandbox.jail().isolated());
    return new BuildFolder(sandbox.jail().builds().resolve(key));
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
                          return findOrCompile(build, files, folder(build));
                        } catch (IOException e) {
                          throw new UncheckedIOException(e);
                        }
                      }))
          .get();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private Built findOrCompile(Task.Build build, Content.Source files, BuildFolder folder)
      throws IOException {
    Toolchain toolchain = toolchains.of(build.program().language());
    if (!toolchain.isUsable()) {
      return new Built.Impossible(toolchain.fault());
    }
    if (!reuse || !folder.exists()) {
      Optional<Built> failure = compile(build, files, toolchain, folder);
      if (failure.isPresent()) {
        return whoseFault(failure.get(), build, toolchain);
      }
    }
    Path main = folder.path().resolve(MAIN);
    return new Built.Ready(
        toolchain,
        folder.path(),
        Files.exists(main)
            ? Files.readString(main).strip()
            : requireNonNullElse(build.program().entry(), ""),
        folder.messages());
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
      Task.Build build, Content.Source files, Toolchain toolchain, BuildFolder folder)
      throws IOException {
    Language language = toolchain.language();
    Map<String, Data> sources = new TreeMap<>();
    for (Program.File file : build.program().files()) {
      sources.put(file.name(), files.data(file.content()));
    }
    if (language.commands().compile().isEmpty()) {
      folder.store(sources, "");
      return Optional.empty();
    }
    Compilation compilation =
        new Compilation(
            toolchain,
            sources,
            sources.keySet().stream().filter(language::isSource).toList(),
            requireNonNullElse(build.program().entry(), ""),
            build.limits());
    try (Facts facts = run(compilation)) {
      String messages =
          Texts.cut(
              (facts.output().excerpt(Texts.MESSAGE_LENGTH) + "\n" + facts.errors()).strip(),
              Texts.MESSAGE_LENGTH);
      if (facts.exitedWith(0)) {
        folder.store(facts.collected(), messages);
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

  private Facts run(Compilation compilation) throws IOException {
    Language language = compilation.toolchain().language();
    Optional<Facts> quick =
        language.commands().precompiledHeader().isEmpty()
            ? Optional.empty()
            : headers
                .computeIfAbsent(
                    language.id(),
                    unused -> new PrecompiledHeader(sandbox, compilation.toolchain(), reuse))
                .compile(compilation);
    return quick.isPresent() ? quick.get() : sandbox.run(compilation.invocation(null));
  }
}
