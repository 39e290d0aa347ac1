package dev.assay.report.gradebook;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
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
        IntStream.range(1, sheet.rows())
            .filter(
                row ->
                    sheet.row(row).stream().filter(cell -> !cell.isEmpty()).count() > 1
                        && idColumn(sheet, row) >= 0)
            .findFirst()
            .orElseThrow(
                () ->
                    sheet.fault(
                        "no row starts with an identifier such as 'Participant 123'; is this"
                            + " Moodle's grading worksheet?"));
    int header =
        IntStream.range(0, first)
            .filter(row -> sheet.row(row).stream().anyMatch(cell -> !cell.isEmpty()))
            .max()
            .orElse(0);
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
    List<Student> students =
        rows.stream()
            .map(
                row ->
                    new Student(
                        row,
                        PARTICIPANT.matcher(sheet.cell(row, id)).replaceFirst("$1"),
                        sheet.cell(row, id + 1),
                        IntStream.range(id + 2, grade)
                            .mapToObj(other -> sheet.cell(row, other))
                            .toList()))
            .toList();
    return new Roster(
        grade, sheet.cell(header, grade), maximum(sheet, first, maximum, givenMaximum), students);
  }

  private static int idColumn(Sheet sheet, int row) {
    int column =
        IntStream.range(0, sheet.row(row).size())
            .filter(one -> !sheet.cell(row, one).isEmpty())
            .findFirst()
            .orElse(0);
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
    int header =
        IntStream.range(0, sheet.rows())
            .filter(row -> indexOf(sheet.row(row), "ID") >= 0)
            .findFirst()
            .orElseThrow(
                () -> sheet.fault("there is no column 'ID'; is this Canvas's gradebook export?"));
    List<String> names = sheet.row(header);
    int id = indexOf(names, "ID");
    int student = Math.max(0, indexOf(names, "Student"));
    // The label of this row is in the course's language.
    int points =
        IntStream.range(header + 1, sheet.rows())
            .limit(3)
            .filter(
                row ->
                    sheet.cell(row, id).isEmpty()
                        && sheet.row(row).stream().anyMatch(cell -> NUMBER.matcher(cell).matches()))
            .findFirst()
            .orElse(-1);
    int firstAssignment = Math.max(id, indexOf(names, "Section")) + 1;
    List<Integer> open =
        IntStream.range(firstAssignment, names.size())
            .filter(
                one ->
                    !names.get(one).isEmpty()
                        && !names.get(one).matches(".*(Current|Final) (Score|Points|Grade)")
                        && (points < 0 || !sheet.cell(points, one).startsWith("(")))
            .boxed()
            .toList();
    String wanted = requireNonNullElse(column, assignment);
    List<Integer> matching =
        column == null && open.size() == 1
            ? open
            : open.stream()
                .filter(
                    one ->
                        names.get(one).equalsIgnoreCase(wanted)
                            || names
                                .get(one)
                                .replaceFirst(" \\(\\d+\\)$", "")
                                .equalsIgnoreCase(wanted))
                .toList();
    if (matching.size() != 1) {
      throw sheet.fault(
          header,
          "name the assignment with --column: "
              + open.stream().map(names::get).collect(joining(", ")));
    }
    List<Student> students =
        IntStream.range(header + 1, sheet.rows())
            .filter(row -> row != points && !sheet.cell(row, student).isEmpty())
            .mapToObj(
                row ->
                    new Student(
                        row,
                        sheet.cell(row, id).replaceFirst("[.,]0+$", ""),
                        sheet.cell(row, student),
                        IntStream.range(id + 1, firstAssignment)
                            .mapToObj(other -> sheet.cell(row, other))
                            .toList()))
            .toList();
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
    return IntStream.range(0, names.size())
        .filter(i -> names.get(i).equalsIgnoreCase(name))
        .findFirst()
        .orElse(-1);
  }
}
