package dev.assay.language;

import dev.assay.model.Data;
import dev.assay.model.Fingerprint;
import dev.assay.model.Limits;
import dev.assay.model.Texts;
import dev.assay.sandbox.Facts;
import dev.assay.sandbox.Invocation;
import dev.assay.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/**
 * A toolchain's big header, compiled once for all the programs that begin by including it. Nothing
 * before it can change its meaning in those, so they come out the same as without.
 */
final class PrecompiledHeader {
  /** Making it takes as long as it saves on three programs. */
  private static final int PROGRAMS_WITHOUT = 3;

  private static final long ROOM_BYTES = 1L << 30;
  private static final int SEARCHED_BYTES = 8 << 10;
  private static final String SOURCE = "header.hpp";
  private static final String SEARCH_PATH = "CPLUS_INCLUDE_PATH";

  private final Sandbox sandbox;
  private final Toolchain toolchain;
  private final String name;
  private final Pattern opening;
  private final BuildFolder folder;
  private final AtomicInteger wanted = new AtomicInteger();
  private volatile boolean ready;

  PrecompiledHeader(Sandbox sandbox, Toolchain toolchain, boolean reuse) {
    this.sandbox = sandbox;
    this.toolchain = toolchain;
    name = toolchain.language().commands().precompiledHeader();
    opening =
        Pattern.compile(
            "\uFEFF?(?:\\s++|//.*+|/\\*(?s:.*?)\\*/)*+#[ \\t]*include[ \\t]*<"
                + Pattern.quote(name)
                + ">");
    folder =
        new BuildFolder(
            sandbox
                .jail()
                .builds()
                .resolve(
                    "header-"
                        + Fingerprint.of(toolchain.fingerprint(), sandbox.jail().isolated())));
    ready = reuse && folder.exists();
  }

  /** The compiler's call with this header, if that suits the program and the header is at hand. */
  Optional<Invocation> quicken(Compilation compilation) throws IOException {
    for (Map.Entry<String, Data> file : compilation.files().entrySet()) {
      if (compilation.sources().contains(file.getKey())
          && !opening.matcher(Texts.decode(file.getValue().head(SEARCHED_BYTES))).lookingAt()) {
        return Optional.empty();
      }
    }
    // Other programs do without it meanwhile, and for good if it cannot be made.
    if (!ready && wanted.getAndIncrement() == PROGRAMS_WITHOUT) {
      ready = make();
    }
    if (!ready) {
      return Optional.empty();
    }
    folder.markUsed();
    return Optional.of(
        compilation.invocation(folder.path()).withFirstOnPath(SEARCH_PATH, Invocation.PROGRAM));
  }

  /**
   * Given a header, the language's own command writes it precompiled, with the flags that must
   * match.
   */
  private boolean make() throws IOException {
    if (Files.getFileStore(sandbox.jail().temp()).getUsableSpace() < ROOM_BYTES) {
      return false;
    }
    Compilation header =
        new Compilation(
            toolchain,
            Map.of(SOURCE, Data.of("#include <" + name + ">\n")),
            List.of(SOURCE),
            "",
            Limits.COMPILER);
    try (Facts facts = sandbox.run(header.invocation(null))) {
      Map<String, Data> made = new TreeMap<>(facts.collected());
      made.remove(SOURCE);
      if (!facts.exitedWith(0) || made.size() != 1) {
        return false;
      }
      folder.store(Map.of(name + ".gch", made.values().iterator().next()), "");
      return true;
    }
  }
}
