package dev.assay.model;

import java.nio.file.Path;

/** The folders of a workspace, as absolute paths. */
public record Workspace(Path root, Path input, Path expected, Path reports, Path state) {
  /** Compiled programs, by the hash of what they were made from. */
  public Path builds() {
    return state.resolve("builds");
  }

  /** The user's own language declarations. */
  public Path languages() {
    return root.resolve("languages.yaml");
  }
}
