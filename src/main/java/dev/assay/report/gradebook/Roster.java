package dev.assay.report.gradebook;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a sheet keeps its students and their grades.
 *
 * @param maximum the text of the full grade, as the sheet writes it
 */
record Roster(int gradeColumn, String gradeHeader, String maximum, List<Student> students) {
  private static final Pattern PARTICIPANT = Pattern.compile("\\p{L}\\D*(\\d+)");
  private static final Pattern DECIMAL = Pattern.compile("\\d+[.,]\\d+");
  private static final Pattern NUMBER = Pattern.compile("\\d+([.,]\\d+)?");

  /**
   * A row of the sheet.
   *
   * @param otherIds the cells that may hold a student number or an email address
   */
  record Student(int row, String id, String name, List<String> otherIds) {}

  double maximumValue() {
    return Double.parseDouble(maximum.replace(',', '.'));
  }

  /** Moodle's headers are in the site's language, so columns are found by what they hold. */
  static Roster ofMoodle(Sheet sheet, @Nullable String column, @Nullable String givenMaximum) {
    int first =
        first(1, sheet.rows(), row -> sheet.filledCells(row) > 1 && idColumn(sheet, row) >= 0);
    if (first < 0) {
      throw sheet.fault(
          "no row starts with an identifier such as 'Participant 123'; is this Moodle's grading"
              + " worksheet?");
    }
    int header =
        IntStream.range(0, first).filter(row -> sheet.filledCells(row) > 0).max().orElse(0);
    int id = idColumn(sheet, first);
    List<Integer> rows =
        IntStream.range(first, sheet.rows())
            .filter(row -> idColumn(sheet, row) == id)
            .boxed()
            .toList();
    int named = indexOf(sheet.row(header), requireNonNullElse(column, "Grade"));
    int maximum = indexOf(sheet.row(header), "Maximum Grade");
    if (maximum < 0) {
      maximum =
          named >= 0
              ? named + 1
              : constantColumn(sheet, rows, DECIMAL)
                  .or(() -> constantColumn(sheet, rows, NUMBER))
                  .orElse(-1);
    }
    if (named < 0 && (column != null || maximum <= id + 1)) {
      throw sheet.fault(
          header,
          "cannot find the column for the grade; name it with --column: "
              + String.join(", ", sheet.row(header)));
    }
    int grade = named >= 0 ? named : maximum - 1;
    List<Student> students = new ArrayList<>();
    for (int row : rows) {
      String number = PARTICIPANT.matcher(sheet.cell(row, id)).replaceFirst("$1");
      students.add(
          new Student(row, number, sheet.cell(row, id + 1), sheet.cells(row, id + 2, grade)));
    }
    return new Roster(
        grade, sheet.cell(header, grade), maximum(sheet, first, maximum, givenMaximum), students);
  }

  private static int idColumn(Sheet sheet, int row) {
    int column = first(0, sheet.row(row).size(), one -> !sheet.cell(row, one).isEmpty());
    return PARTICIPANT.matcher(sheet.cell(row, column)).matches() ? column : -1;
  }

  /** The last column that has the same number in every row, as the maximum has. */
  private static Optional<Integer> constantColumn(Sheet sheet, List<Integer> rows, Pattern number) {
    return IntStream.range(0, sheet.row(rows.get(0)).size())
        .boxed()
        .filter(
            column ->
                number.matcher(sheet.cell(rows.get(0), column)).matches()
                    && rows.stream().map(row -> sheet.cell(row, column)).distinct().count() == 1)
        .reduce((earlier, later) -> later);
  }

  static Roster ofCanvas(
      Sheet sheet, @Nullable String column, @Nullable String givenMaximum, String assignment) {
    int header = first(0, sheet.rows(), row -> indexOf(sheet.row(row), "ID") >= 0);
    if (header < 0) {
      throw sheet.fault("there is no column 'ID'; is this Canvas's gradebook export?");
    }
    List<String> names = sheet.row(header);
    int id = indexOf(names, "ID");
    int student = Math.max(0, indexOf(names, "Student"));
    // The label of this row is in the course's language.
    IntPredicate hasNumber = row -> sheet.row(row).stream().anyMatch(NUMBER.asMatchPredicate());
    int end = Math.min(header + 4, sheet.rows());
    int points = first(header + 1, end, hasNumber.and(row -> sheet.cell(row, id).isEmpty()));
    int firstAssignment = Math.max(id, indexOf(names, "Section")) + 1;
    String wanted = requireNonNullElse(column, assignment);
    List<Integer> open = new ArrayList<>();
    List<Integer> matching = new ArrayList<>();
    for (int one = firstAssignment; one < names.size(); one++) {
      String name = names.get(one);
      boolean readOnly = points >= 0 && sheet.cell(points, one).startsWith("(");
      if (!readOnly && !name.matches("|.*(Current|Final) (Score|Points|Grade)")) {
        open.add(one);
        if (indexOf(List.of(name, name.replaceFirst(" \\(\\d+\\)$", "")), wanted) >= 0) {
          matching.add(one);
        }
      }
    }
    matching = column == null && open.size() == 1 ? open : matching;
    if (matching.size() != 1) {
      throw sheet.fault(
          header,
          "name the assignment with --column: "
              + open.stream().map(names::get).collect(joining(", ")));
    }
    List<Student> students = new ArrayList<>();
    for (int row = header + 1; row < sheet.rows(); row++) {
      if (row != points && !sheet.cell(row, student).isEmpty()) {
        String number = sheet.cell(row, id).replaceFirst("[.,]0+$", "");
        List<String> others = sheet.cells(row, id + 1, firstAssignment);
        students.add(new Student(row, number, sheet.cell(row, student), others));
      }
    }
    if (points < 0 && givenMaximum == null) {
      throw sheet.fault(
          header, "there is no 'Points Possible' row below this; give the full grade with --max");
    }
    return new Roster(
        matching.get(0),
        names.get(matching.get(0)),
        maximum(sheet, Math.max(points, 0), matching.get(0), givenMaximum),
        students);
  }

  private static String maximum(Sheet sheet, int row, int column, @Nullable String given) {
    String text = requireNonNullElse(given, sheet.cell(row, column));
    // With three decimals, 1,000 could be a thousand.
    if (!NUMBER.matcher(text).matches()
        || text.matches("[0.,]+")
        || (given == null && text.matches("[1-9]\\d{0,2}[.,]\\d{3}"))) {
      throw sheet.fault(
          row, "expected the maximum grade, found '" + text + "'; give it with --max");
    }
    return text;
  }

  private static int indexOf(List<String> names, String name) {
    return first(0, names.size(), i -> names.get(i).equalsIgnoreCase(name));
  }

  /** The first index in a range that passes a test, or -1. */
  private static int first(int from, int to, IntPredicate test) {
    return IntStream.range(from, to).filter(test).findFirst().orElse(-1);
  }
}
