package dev.assay.model;

import dev.assay.io.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An input and its answer.
 *
 * @param name the input's path below the problem folder
 */
public record TestFile(String name, Path input, @Nullable Path answer, Settings settings) {
  /**
   * What may differ from test to test.
   *
   * @param args the program's arguments
   * @param files a folder whose files the program finds in its working folder
   * @param secret contestants may not see the test's content
   */
  public record Settings(
      Comparison comparison,
      List<String> args,
      List<String> checkerArgs,
      ValidatorArgs validatorArgs,
      @Nullable Path files,
      boolean secret) {
    public static Settings plain(Comparison comparison, boolean secret) {
      return new Settings(comparison, List.of(), List.of(), ValidatorArgs.NONE, null, secret);
    }
  }

  /** The arguments of input validators: for all of them, or by their names. */
  public record ValidatorArgs(List<String> forAll, Map<String, List<String>> byName) {
    public static final ValidatorArgs NONE = new ValidatorArgs(List.of(), Map.of());

    public List<String> of(String file) {
      return byName.getOrDefault(Folders.stem(file), byName.getOrDefault(file, forAll));
    }
  }
}
