package dev.assay.report.gradebook;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.model.AssayException;
import dev.assay.model.Bytes;
import dev.assay.model.CsvStyle;
import dev.assay.model.Data;
import dev.assay.model.RunView;
import dev.assay.model.Texts;
import dev.assay.report.CsvFile;
import dev.assay.report.html.Pages;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a run's scores in a file that Moodle or Canvas can import. */
public final class Gradebook {
  private static final String EXCUSED = "EX";

  private final CourseSystem system;
  private final List<Mark> marks;
  private final String assignment;
  private final List<String> remarks = new ArrayList<>();

  /** Where the grades go. */
  public enum CourseSystem {
    MOODLE,
    CANVAS;

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * The file, with what the teacher should know about it.
   *
   * @param filled how many grades it has
   */
  public record Export(Data file, long filled, List<String> remarks) {}

  public Gradebook(CourseSystem system, RunView run, List<String> problems) {
    this.system = system;
    marks = Mark.of(run, problems);
    assignment = problems.size() == 1 ? problems.get(0) : "Total";
    if (marks.isEmpty()) {
      throw AssayException.usage("run " + run.run().id() + " has no contestants to export");
    }
  }

  /** Fills in the teacher's own sheet. */
  public Export fill(Path file, @Nullable String column, @Nullable String maximum) {
    Sheet sheet = new Sheet(file);
    Roster roster =
        system == CourseSystem.MOODLE
            ? Roster.ofMoodle(sheet, column, maximum)
            : Roster.ofCanvas(sheet, column, maximum, assignment);
    Map<Roster.Student, Mark> matched = match(roster.students());
    boolean decimalComma =
        roster.maximum().contains(",")
            || (!roster.maximum().contains(".") && sheet.isSemicolonSeparated());
    long filled = 0;
    for (Roster.Student student : roster.students()) {
      Mark mark = matched.get(student);
      String kept = sheet.cell(student.row(), roster.gradeColumn());
      if (kept.equals(EXCUSED)) {
        remarks.add("left excused: " + student.name());
      } else if (mark == null || mark.score() == null) {
        remarks.add(
            (kept.isEmpty() ? "left blank: " : "left at " + kept + ": ")
                + student.name()
                + " ("
                + student.id()
                + "): "
                + (mark == null ? "no submission" : mark.reason()));
      } else {
        String grade = mark.scaledTo(roster.maximumValue());
        if (!kept.isEmpty() && !kept.replace(',', '.').equals(grade)) {
          remarks.add("replaced " + kept + " by " + grade + ": " + student.name());
        }
        sheet.set(
            student.row(), roster.gradeColumn(), decimalComma ? grade.replace('.', ',') : grade);
        filled++;
      }
    }
    if (matched.isEmpty()) {
      throw sheet.fault(
          "none of its "
              + Texts.count(roster.students().size(), "student")
              + " has a submission in this run; is it the sheet of this assignment?");
    }
    remarks.add(
        "Filled in the column '" + roster.gradeHeader() + "', out of " + roster.maximum() + ".");
    return new Export(Data.of(sheet.bytes()), filled, remarks);
  }

  /** The system's own id decides where there is one; otherwise a match must be the only one. */
  private Map<Roster.Student, Mark> match(List<Roster.Student> students) {
    Map<String, Set<Roster.Student>> byKey = new HashMap<>();
    for (Roster.Student student : students) {
      Stream.concat(
              Stream.of("id " + student.id(), "name " + nameKey(student.name())),
              student.otherIds().stream().map(id -> "other " + id.toLowerCase(Locale.ROOT)))
          .forEach(key -> byKey.computeIfAbsent(key, unused -> new HashSet<>()).add(student));
    }
    Map<Roster.Student, List<Mark>> claims = new LinkedHashMap<>();
    for (Mark mark : marks) {
      String id = mark.idIn(system.key());
      String other = mark.id().isEmpty() ? mark.name() : mark.idIn("gradescope");
      Set<Roster.Student> found =
          (id.isEmpty()
                  ? Stream.of(
                      other.isEmpty() ? "" : "other " + other.toLowerCase(Locale.ROOT),
                      "name " + nameKey(mark.name()))
                  : Stream.of("id " + id))
              .filter(byKey::containsKey)
              .findFirst()
              .map(byKey::get)
              .orElse(Set.of());
      if (found.size() == 1) {
        claims.computeIfAbsent(found.iterator().next(), unused -> new ArrayList<>()).add(mark);
      } else {
        remarks.add(
            "not in the sheet: "
                + mark.name()
                + (found.isEmpty() ? "" : " (several rows match)")
                + ", score "
                + Pages.score(mark.score()));
      }
    }
    Map<Roster.Student, Mark> matched = new HashMap<>();
    claims.forEach(
        (student, claiming) ->
            matched.put(
                student,
                claiming.size() == 1
                    ? claiming.get(0)
                    : new Mark(
                        student.name(),
                        "",
                        null,
                        0,
                        "several contestants match: "
                            + claiming.stream().map(Mark::name).collect(joining(", ")))));
    return matched;
  }

  /** A name's words in any order and case. */
  private static String nameKey(String name) {
    return Arrays.stream(
            Normalizer.normalize(name, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .split("[\\s,_]+", -1))
        .sorted()
        .collect(joining(" "))
        .strip();
  }

  /** Writes a new file with the columns that the system's importer asks for. */
  public Export create(@Nullable String column, @Nullable String maximum) throws IOException {
    double full = maximum == null ? marks.get(0).outOf() : Double.parseDouble(maximum);
    boolean moodle = system == CourseSystem.MOODLE;
    Bytes out = new Bytes();
    try (CsvFile csv =
        new CsvFile(
            out,
            CsvStyle.PLAIN,
            moodle
                ? List.of(
                    "Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)")
                : List.of(
                    "Student",
                    "ID",
                    "SIS User ID",
                    "SIS Login ID",
                    "Section",
                    requireNonNullElse(column, assignment)))) {
      if (!moodle) {
        csv.row("Points Possible", "", "", "", "", full);
      }
      for (Mark mark : marks) {
        String id = mark.idIn(system.key());
        if (moodle) {
          csv.row(
              id.isEmpty() ? "" : "Participant " + id, mark.name(), mark.scaledTo(full), full, "");
        } else {
          csv.row(mark.name(), id, mark.idIn("gradescope"), "", "", mark.scaledTo(full));
        }
        if (mark.score() == null) {
          remarks.add("left blank: " + mark.name() + ": " + mark.reason());
        } else if (id.isEmpty()) {
          remarks.add(
              "no "
                  + system.key()
                  + " id, so the import may pass it over (--sheet matches by name): "
                  + mark.name());
        }
      }
    }
    return new Export(
        Data.of(out.toArray()),
        marks.stream().filter(mark -> mark.score() != null).count(),
        remarks);
  }
}
