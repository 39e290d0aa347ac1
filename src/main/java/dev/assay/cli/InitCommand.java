package dev.assay.cli;

import dev.assay.format.builtin.BuiltIns;
import dev.assay.io.Folders;
import dev.assay.io.Resources;
import dev.assay.model.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Make a new problem folder that already runs.")
final class InitCommand extends WorkspaceCommand {
  private static final List<String> FILES =
      List.of(
          "assay.yaml",
          "sample.in",
          "solver.py",
          "generator.py",
          "validator.py",
          "submissions/team-01.py",
          "submissions/wrong_answer/skips-negatives.py");

  @Parameters(paramLabel = "NAME", description = "The problem's name.")
  String name;

  @Override
  int execute(Terminal terminal) throws IOException {
    require(
        name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_. -]{0,99}"),
        "a problem's name is made of letters, digits, '-', '_', '.' and spaces");
    require(
        !BuiltIns.names().contains(name),
        name + " is a built-in problem; 'assay generate " + name + "' makes tests for it");
    Workspace workspace = workspace();
    Path folder = workspace.input().resolve(name);
    Path answers = workspace.expected().resolve(name);
    for (Path path : List.of(folder, answers)) {
      require(
          !Files.exists(path, LinkOption.NOFOLLOW_LINKS), Folders.shown(path) + " already exists");
    }
    for (String file : FILES) {
      copy(file, folder);
    }
    copy("sample.out", answers);
    String made = Folders.shown(folder) + " and " + Folders.shown(answers);
    terminal.print(
        "Made " + made + ", with an example to replace by your own. Try: assay run " + name);
    return ExitStatus.OK;
  }

  private static void copy(String file, Path folder) throws IOException {
    Path target = folder.resolve(file);
    Files.createDirectories(Folders.parent(target));
    Files.write(
        target, Resources.bytes(InitCommand.class, "init/" + file), StandardOpenOption.CREATE_NEW);
  }
}
