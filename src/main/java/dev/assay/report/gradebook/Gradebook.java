package dev.assay.report.gradebook;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.io.AssayException;
import dev.assay.io.Bytes;
import dev.assay.io.Data;
import dev.assay.io.Texts;
import dev.assay.model.CsvStyle;
import dev.assay.model.RunView;
import dev.assay.report.CsvFile;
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
  private final List<ContestantGrade> marks;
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
    marks = ContestantGrade.of(run, problems);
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
    Map<Roster.Student, ContestantGrade> matched = match(roster.students());
    boolean decimalComma =
        roster.maximum().contains(",")
            || (!roster.maximum().contains(".") && sheet.isSemicolonSeparated());
    long filled = 0;
    for (Roster.Student student : roster.students()) {
      ContestantGrade mark = matched.get(student);
      String kept = sheet.cell(student.row(), roster.gradeColumn());
      if (kept.equals(EXCUSED)) {
        remarks.add("left excused: " + student.name());
      } else if (mark == null || mark.score() == null) {
        String left = kept.isEmpty() ? "left blank" : "left at " + kept;
        String reason = mark == null ? "no submission" : mark.reason();
        remarks.add(left + ": " + student.name() + " (" + student.id() + "): " + reason);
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
  private Map<Roster.Student, ContestantGrade> match(List<Roster.Student> students) {
    Map<String, Set<Roster.Student>> byKey = new HashMap<>();
    for (Roster.Student student : students) {
      Stream.concat(
              Stream.of("id " + student.id(), "name " + nameKey(student.name())),
              student.otherIds().stream().map(id -> "other " + id.toLowerCase(Locale.ROOT)))
          .forEach(key -> byKey.computeIfAbsent(key, unused -> new HashSet<>()).add(student));
    }
    Map<Roster.Student, List<ContestantGrade>> claims = new LinkedHashMap<>();
    for (ContestantGrade mark : marks) {
      String id = mark.idIn(system.key());
      String other = mark.id().isEmpty() ? mark.name() : mark.idIn("gradescope");
      List<String> keys =
          new ArrayList<>(List.of(id.isEmpty() ? "name " + nameKey(mark.name()) : "id " + id));
      if (id.isEmpty() && !other.isEmpty()) {
        keys.add(0, "other " + other.toLowerCase(Locale.ROOT));
      }
      Set<Roster.Student> found =
          keys.stream().filter(byKey::containsKey).findFirst().map(byKey::get).orElse(Set.of());
      if (found.size() == 1) {
        claims.computeIfAbsent(found.iterator().next(), unused -> new ArrayList<>()).add(mark);
      } else {
        String who = mark.name() + (found.isEmpty() ? "" : " (several rows match)");
        remarks.add("not in the sheet: " + who + ", score " + Texts.score(mark.score()));
      }
    }
    Map<Roster.Student, ContestantGrade> matched = new HashMap<>();
    claims.forEach(
        (student, claiming) -> {
          String names = claiming.stream().map(ContestantGrade::name).collect(joining(", "));
          ContestantGrade blank =
              new ContestantGrade(
                  student.name(), "", null, 0, "several contestants match: " + names);
          matched.put(student, claiming.size() == 1 ? claiming.get(0) : blank);
        });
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
    List<String> header =
        moodle
            ? List.of("Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)")
            : List.of(
                "Student",
                "ID",
                "SIS User ID",
                "SIS Login ID",
                "Section",
                requireNonNullElse(column, assignment));
    try (CsvFile csv = new CsvFile(out, CsvStyle.PLAIN, header)) {
      if (!moodle) {
        csv.row("Points Possible", "", "", "", "", full);
      }
      for (ContestantGrade mark : marks) {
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
              "no %s id, so the import may pass it over (--sheet matches by name): %s"
                  .formatted(system.key(), mark.name()));
        }
      }
    }
    return new Export(
        Data.of(out.toArray()),
        marks.stream().filter(mark -> mark.score() != null).count(),
        remarks);
  }
}
