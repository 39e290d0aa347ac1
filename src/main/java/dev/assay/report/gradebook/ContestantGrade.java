package dev.assay.report.gradebook;

import dev.assay.report.gradebook.Gradebook.CourseSystem;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A contestant's grade as a gradebook needs it.
 *
 * @param ids for each problem handed in: the course system's name, a colon and its id; or empty
 * @param score null if the cell must stay blank, for the given reason
 */
record ContestantGrade(
    String name, Map<String, String> ids, @Nullable Double score, double outOf, String reason) {
  private static final String DEFAULT_GROUP = "moodle:default";
  private static final String ANONYMOUS = "canvas:anon_";

  ContestantGrade blank(String why) {
    return new ContestantGrade(name, ids, null, outOf, why);
  }

  /** The name without the id that tells namesakes apart. */
  String ownName() {
    return ids.values().stream()
        .map(id -> " (" + id.substring(id.indexOf(':') + 1) + ")")
        .filter(name::endsWith)
        .findFirst()
        .map(suffix -> name.substring(0, name.length() - suffix.length()))
        .orElse(name);
  }

  boolean isFrom(CourseSystem system) {
    return !idsIn(system).isEmpty();
  }

  /** The ids that a system knows the contestant by. Moodle has another for each assignment. */
  List<String> idsIn(CourseSystem system) {
    return idsAfter(system.key() + ":");
  }

  /** The student number or address that Gradescope has, or nothing. */
  String studentNumber() {
    return idsAfter("gradescope:").stream().findFirst().orElse("");
  }

  private List<String> idsAfter(String prefix) {
    return ids.values().stream()
        .filter(id -> id.startsWith(prefix))
        .map(id -> id.substring(prefix.length()))
        .distinct()
        .toList();
  }

  boolean hasId() {
    return ids.values().stream().anyMatch(id -> !id.isEmpty());
  }

  boolean isDefaultGroup() {
    return ids.containsValue(DEFAULT_GROUP);
  }

  boolean isAnonymous() {
    return !idsAfter(ANONYMOUS).isEmpty();
  }

  /** The share of the full score, for a grade that has a score. */
  double share() {
    return outOf == 0 ? 0 : Objects.requireNonNull(score) / outOf;
  }
}
