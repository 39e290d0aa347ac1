package dev.assay.batch;

import dev.assay.intake.files.Settings;
import dev.assay.judge.Judge;
import dev.assay.judge.LocalContents;
import dev.assay.language.Languages;
import dev.assay.language.ProgramLoader;
import dev.assay.language.Toolchains;
import dev.assay.model.Problem;
import dev.assay.model.Workspace;
import dev.assay.sandbox.Jail;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The tools for judging programs on this machine, for as long as a command lasts. */
public final class Bench implements Closeable {
  private final LocalContents contents;
  private final Judge judge;
  private final Pool pool;

  /**
   * Sets up; nothing is started until a program is run.
   *
   * @param hidden folders that programs must not see
   */
  public Bench(
      Toolchains toolchains,
      Path builds,
      Path temp,
      List<Path> hidden,
      int jobs,
      boolean sandboxed,
      boolean reuseBuilds) {
    contents = new LocalContents(temp);
    judge = new Judge(new Jail(sandboxed, builds, temp, hidden), toolchains, contents, reuseBuilds);
    pool = new Pool(jobs);
  }

  /** A bench that leaves nothing behind, and needs no workspace to itself. */
  public static Bench temporary(
      Workspace workspace, List<Problem> problems, Path temp, int jobs, boolean sandboxed) {
    return new Bench(
        toolchains(workspace),
        temp.resolve("builds"),
        temp,
        secrets(workspace, problems),
        jobs,
        sandboxed,
        true);
  }

  public static Toolchains toolchains(Workspace workspace) {
    return new Toolchains(() -> new Languages(Settings.read(workspace.languages())));
  }

  /** The folders where a workspace and its problems keep what programs must not read. */
  public static List<Path> secrets(Workspace workspace, List<Problem> problems) {
    List<Path> folders =
        new ArrayList<>(
            List.of(
                workspace.root(),
                workspace.input(),
                workspace.expected(),
                workspace.reports(),
                workspace.state()));
    problems.forEach(
        problem -> folders.addAll(List.of(problem.folder(), problem.authoring().answerFolder())));
    return folders;
  }

  public LocalContents contents() {
    return contents;
  }

  public Judge judge() {
    return judge;
  }

  public Pool pool() {
    return pool;
  }

  public ProgramLoader loader() {
    return new ProgramLoader(judge.toolchains().languages(), contents);
  }

  @Override
  public void close() {
    judge.close();
    pool.close();
  }
}
