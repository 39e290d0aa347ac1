package dev.assay.sandbox;

import dev.assay.io.Data;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program.
 *
 * @param args may hold {@link #PROGRAM} and {@link #SCRATCH}; so may the environment's values
 * @param program a folder of the build cache that the run may read, or null
 * @param mounts the folders outside the system's own that its toolchain needs
 * @param files what to put in the scratch folder, whose subfolder {@code work} is the working
 *     folder
 * @param collect a subfolder of the scratch folder to hand back, or empty
 */
public record Invocation(
    List<String> args,
    List<String> environment,
    @Nullable Path program,
    List<Path> mounts,
    SandboxLimits bounds,
    Data input,
    Map<String, Data> files,
    String collect) {

  /** Stands for the program's folder as the run sees it. No real argument holds a NUL. */
  public static final String PROGRAM = "\0program";

  /** Stands for the scratch folder as the run sees it. */
  public static final String SCRATCH = "\0scratch";

  public Invocation withArgs(List<String> more) {
    List<String> all = new ArrayList<>(args);
    all.addAll(more);
    return new Invocation(all, environment, program, mounts, bounds, input, files, collect);
  }

  public Invocation withInput(Data other) {
    return new Invocation(args, environment, program, mounts, bounds, other, files, collect);
  }

  public Invocation withFiles(Map<String, Data> given, String handedBack) {
    return new Invocation(args, environment, program, mounts, bounds, input, given, handedBack);
  }

  /** Puts files, by their names, in the working folder. */
  public Invocation withWorkFiles(Map<String, Data> byName) {
    Map<String, Data> placed = new TreeMap<>(files);
    byName.forEach((name, data) -> placed.put("work/" + name, data));
    return withFiles(placed, collect);
  }

  public Invocation withWallLimit(long millis) {
    return withBounds(bounds.withWall(millis));
  }

  public Invocation withBounds(SandboxLimits other) {
    return new Invocation(args, environment, program, mounts, other, input, files, collect);
  }

  /** Puts a folder before any others in a variable that lists folders. */
  public Invocation withFirstOnPath(String variable, String folder) {
    String prefix = variable + "=";
    List<String> changed = new ArrayList<>();
    String others = "";
    for (String entry : environment) {
      if (entry.startsWith(prefix)) {
        others = ":" + entry.substring(prefix.length());
      } else {
        changed.add(entry);
      }
    }
    changed.add(prefix + folder + others);
    return new Invocation(args, changed, program, mounts, bounds, input, files, collect);
  }
}
