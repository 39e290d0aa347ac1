package dev.assay.cli;

import dev.assay.batch.Bench;
import dev.assay.judge.SelfTest;
import dev.assay.language.Language;
import dev.assay.language.Toolchain;
import dev.assay.model.Texts;
import dev.assay.model.Workspace;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Test the sandbox and each language here, and say how to mend the rest.")
final class DoctorCommand extends WorkspaceCommand {
  private static final Map<String, String> DEBIAN_PACKAGES =
      Map.of(
          "c",
          "gcc",
          "cpp",
          "g++",
          "java",
          "default-jdk-headless",
          "python3",
          "python3",
          "pypy3",
          "pypy3",
          "rust",
          "rustc",
          "go",
          "golang-go",
          "kotlin",
          "kotlin",
          "javascript",
          "nodejs");

  @Mixin MachineOptions machine;

  @Override
  int execute(Terminal terminal) throws IOException {
    Workspace workspace = workspace();
    try (TempFolder temp = new TempFolder(terminal.interruption());
        Bench bench =
            Bench.temporary(
                workspace, List.of(), temp.path(), machine.jobs(), machine.sandboxed())) {
      Collection<Language> languages = bench.judge().toolchains().languages().all();
      SelfTest test = new SelfTest(bench.judge());
      Optional<String> fault = test.sandbox();
      terminal.print(
          "sandbox: "
              + fault
                  .map(text -> "BROKEN: " + text)
                  .orElse(
                      machine.sandboxed()
                          ? "works (limits hold, and files and the network are out of reach)"
                          : "none; limits hold"));
      if (fault.isPresent()) {
        return ExitStatus.GRADER_FAULT;
      }
      List<CompletableFuture<List<String>>> rows =
          languages.stream()
              .map(language -> bench.pool().submit(() -> row(bench, test, language)))
              .toList();
      List<List<String>> table = rows.stream().map(CompletableFuture::join).toList();
      terminal.table("", table);
      return table.stream().anyMatch(row -> row.get(1).equals("BROKEN"))
          ? ExitStatus.GRADER_FAULT
          : ExitStatus.OK;
    }
  }

  private static List<String> row(Bench bench, SelfTest test, Language language)
      throws IOException {
    Toolchain toolchain = bench.judge().toolchains().of(language.id());
    if (!toolchain.isUsable()) {
      String remedy =
          DEBIAN_PACKAGES.containsKey(language.id())
              ? "apt-get install " + DEBIAN_PACKAGES.get(language.id())
              : "install it";
      return List.of(
          language.name(),
          "missing",
          toolchain.fault().replaceFirst(".*?: ", "")
              + " ("
              + remedy
              + ", or set its tool in languages.yaml)");
    } else if (language.sample().isEmpty()) {
      return List.of(language.name(), "untested", "its declaration has no sample");
    }
    Optional<String> fault = test.language(language);
    return List.of(
        language.name(),
        fault.isEmpty() ? "works" : "BROKEN",
        fault
            .map(
                text ->
                    Texts.cut(text, 400)
                        + " (if it needs more folders, add mounts in languages.yaml)")
            .orElse(toolchain.version()));
  }
}
