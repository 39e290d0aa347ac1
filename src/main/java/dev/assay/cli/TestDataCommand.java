package dev.assay.cli;

import static java.util.stream.Collectors.joining;

import dev.assay.batch.Bench;
import dev.assay.intake.Catalog;
import dev.assay.intake.Intake;
import dev.assay.model.Drafts;
import dev.assay.model.Folders;
import dev.assay.model.Notice;
import dev.assay.model.Problem;
import dev.assay.testdata.Workshop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;

/** A command that works on problems' test data with their own tools. */
abstract class TestDataCommand extends WorkspaceCommand {
  @Mixin MachineOptions machine;

  /** What such a command works with. */
  record Session(Terminal terminal, Bench bench, Catalog catalog, Path temp, Drafts drafts) {
    Workshop workshop(Problem problem) {
      return new Workshop(problem, bench.judge(), bench.contents());
    }

    Workshop onlyWorkshop() {
      require(
          catalog.problems().size() == 1,
          "name one problem: "
              + catalog.problems().stream().map(Problem::name).collect(joining(", ")));
      return workshop(catalog.problems().get(0));
    }

    /** Works on all items side by side, and gives the results in order. */
    <I, O> Stream<O> each(List<I> items, Step<I, O> step) {
      return items.stream()
          .map(
              item ->
                  bench
                      .pool()
                      .submit(
                          () -> {
                            terminal.interruption().throwIfRequested();
                            return step.apply(item);
                          }))
          .toList()
          .stream()
          .map(CompletableFuture::join);
    }
  }

  interface Step<I, O> {
    O apply(I item) throws IOException;
  }

  /** The problems as the user named them; none for all. */
  abstract List<String> problems();

  abstract int execute(Session session) throws IOException;

  @Override
  final int execute(Terminal terminal) throws IOException {
    try (TempFolder temp = new TempFolder(terminal.interruption());
        Drafts drafts = new Drafts(overwrites())) {
      Catalog catalog =
          new Intake(workspace(), temp.path())
              .read(problems().stream().map(this::problemName).toList());
      for (Notice notice : catalog.notices()) {
        require(
            notice.level() != Notice.Level.UNUSABLE || !catalog.problems().isEmpty(),
            notice.message());
      }
      require(
          !catalog.problems().isEmpty(), Folders.shown(workspace().input()) + " holds no problem");
      try (Bench bench =
          Bench.temporary(
              workspace(), catalog.problems(), temp.path(), machine.jobs(), machine.sandboxed())) {
        terminal.interruption().onRequest(bench.judge()::close);
        int status = execute(new Session(terminal, bench, catalog, temp.path(), drafts));
        terminal.interruption().throwIfRequested();
        List<Notice> unusable =
            catalog.notices().stream()
                .filter(notice -> notice.level() == Notice.Level.UNUSABLE)
                .toList();
        unusable.forEach(notice -> terminal.say(notice.message()));
        return unusable.isEmpty() ? status : ExitStatus.CANNOT_START;
      }
    }
  }

  /** Whether the command may replace users' files. */
  boolean overwrites() {
    return false;
  }

  static void requireOutsideZip(Session session, Path target) {
    require(
        !target.startsWith(session.temp()), "files cannot be written into a zip; unpack it first");
  }
}
