package dev.assay.language;

import dev.assay.model.Once;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Finds each language's toolchain when it is first needed. */
public final class Toolchains {
  private final Supplier<Languages> declarations;
  private final Map<String, Once<Toolchain>> found = new ConcurrentHashMap<>();

  public Toolchains(Supplier<Languages> declarations) {
    this.declarations = new Once<>(declarations);
  }

  public Languages languages() {
    return declarations.get();
  }

  public Toolchain of(String id) {
    return found.computeIfAbsent(id, unused -> new Once<>(() -> find(id, true))).get();
  }

  private Toolchain find(String id, boolean withUsed) {
    Optional<Language> declared = languages().find(id);
    if (declared.isEmpty()) {
      return new Toolchain(
          Language.SCRIPTS,
          "the language '" + id + "' is not declared here",
          "",
          "",
          List.of(),
          List.of(),
          "");
    }
    List<String> uses = withUsed ? declared.get().tool().uses() : List.of();
    return Toolchain.find(
        declared.get(),
        uses.stream().map(used -> find(used, false)).filter(Toolchain::isUsable).toList());
  }
}
