package dev.assay.intake.files;

import dev.assay.io.Folders;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells from a zip's names which of them {@link Folders#listProject} would reach once unpacked. */
final class ZippedProject {
  private final Set<List<String>> environmentMarks = new HashSet<>();

  ZippedProject(List<String> names) {
    for (String name : names) {
      List<String> steps = steps(name);
      for (int i = 0; i < steps.size(); i++) {
        if (Folders.ENVIRONMENT_MARKS.contains(steps.get(i))) {
          environmentMarks.add(steps.subList(0, i + 1));
        }
      }
    }
  }

  boolean includes(String name) {
    List<String> steps = steps(name);
    // A name that climbs is no hidden file: it is kept, to be checked like any other.
    for (int i = 0; i < steps.size() && !steps.get(i).equals(".."); i++) {
      List<String> folder = steps.subList(0, i);
      if (!Folders.isProjectEntry(steps.get(i), path -> holdsMark(folder, path))) {
        return false;
      }
    }
    return true;
  }

  private boolean holdsMark(List<String> folder, String path) {
    return !environmentMarks.isEmpty()
        && environmentMarks.contains(steps(String.join("/", folder) + "/" + path));
  }

  private static List<String> steps(String name) {
    return Arrays.stream(name.split("/", -1))
        .filter(step -> !step.isEmpty() && !step.equals("."))
        .limit(Zips.MAX_DEPTH + 1)
        .toList();
  }
}
