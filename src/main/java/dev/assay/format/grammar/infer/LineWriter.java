package dev.assay.format.grammar.infer;

import java.util.List;
import java.util.stream.Stream;

/** Writes the rules that read one line. */
final class LineWriter {
  private final Script script;
  private final LineSurvey line;
  private final Spacing spacing;
  private final boolean repeated;

  /** A repeated line lies in a loop. */
  LineWriter(Script script, LineSurvey line, boolean repeated) {
    this.script = script;
    this.line = line;
    this.repeated = repeated;
    spacing = line.spacing;
  }

  void write() {
    begin();
    if (line.isText()) {
      new WordWriter(script, line.start, true).write();
    } else if (line.isPlain()) {
      line.first().ifPresent(this::token);
    } else {
      tag(List.of());
    }
    rest();
    endLine();
  }

  /** What comes before the first token. */
  void begin() {
    admitGaps();
    for (RowSurvey row : line.rows) {
      new SeriesWriter(script, row.list, row.count).before(repeated);
    }
    if (!spacing.leading.isEmpty()) {
      script.add(regex(spacing.leading.optional()));
    }
  }

  private void admitGaps() {
    if (line.isFree() && line.isText()) {
      script.admit("Some lines have no layout that was recognised, and are read as free text.");
    } else if (line.isFree()) {
      script.admit("Nothing was found that counts a list, so it runs to the end of its line.");
    }
    if (line.columns()
        .anyMatch(
            column ->
                column.nonNumbers > 0
                    && 10 * column.nonNumbers < column.seen()
                    && column.givenLength().isEmpty()
                    && column.words.alphabet.size() > 10)) {
      script.admit(
          "A field holds numbers in some lines and other words in a few, so it is read as a word.");
    }
  }

  /** What comes between the first field and the end of the line. */
  void rest() {
    if (line.isPlain()) {
      RowSurvey row = line.rows.get(0);
      row.fields.stream().skip(1).forEach(this::nextToken);
      list(row, row.fields.isEmpty());
    } else if (!line.isText()) {
      branches();
    }
  }

  void endLine() {
    if (!spacing.trailing.isEmpty()) {
      script.add(regex(spacing.trailing.optional()));
    }
    script.add(spacing.unterminated ? "IF (!ISEOF) NEWLINE END" : "NEWLINE");
    script.endLine();
  }

  private static String regex(String pattern) {
    return "REGEX(" + Script.quoted(pattern) + ")";
  }

  String separator() {
    return spacing.between.isOneSpace() ? "SPACE" : regex(spacing.between.required());
  }

  private void nextToken(Column column) {
    script.add(separator());
    token(column);
  }

  private void token(Column column) {
    if (column.type() != Column.Type.WORD) {
      new NumberWriter(script, column).write();
    } else if (column.holdsOnlyIntegers()) {
      new WordWriter(script, column, false).writeInteger();
    } else {
      new WordWriter(script, column, false).write();
    }
  }

  /** Reads the tag, or one of some other words. */
  void tag(List<String> others) {
    Quantity value = line.start.value;
    String name = script.name(line.start, "op");
    if (hasNumberedTags() && others.isEmpty()) {
      script.add("INT(" + value.min + ", " + value.max + ", " + name + ")");
    } else {
      List<String> words = Stream.concat(line.tags.stream(), others.stream()).toList();
      script.add("REGEX(" + Script.quoted(WordFacts.anyOf(words)) + ", " + name + ")");
    }
    tagIsNumber = hasNumberedTags() && others.isEmpty();
  }

  private boolean tagIsNumber;

  private boolean hasNumberedTags() {
    Quantity value = line.start.value;
    return value.seen == line.start.seen() && value.max - value.min + 1 == line.tags.size();
  }

  private void branches() {
    for (int i = 0; i < line.tags.size(); i++) {
      RowSurvey row = line.rows.get(i);
      if (row.columns().findAny().isPresent()) {
        String tag = tagIsNumber ? line.tags.get(i) : Script.quoted(line.tags.get(i));
        script.open("IF (" + script.name(line.start) + " == " + tag + ")");
        row.fields.forEach(this::nextToken);
        list(row, false);

        script.close();
      }
    }
  }

  private void list(RowSurvey row, boolean startsLine) {
    if (row.count != null) {
      String separator = startsLine ? ", " + separator() : "";
      script.add(script.loop("REP", row.list, script.count(row.count) + separator));
      for (int i = 0; i < row.group.size(); i++) {
        if (i > 0 || !startsLine) {
          script.add(separator());
        }
        token(row.group.get(i));
      }
      script.add("END");
    } else if (row.hasFreeList()) {
      freeList(row, startsLine);
    }
    new SeriesWriter(script, row.list, row.count).after();
  }

  private void freeList(RowSurvey row, boolean startsLine) {

    String index = script.value(row.list.index);
    String gap = spacing.between.isEmpty() ? " " : spacing.between.characters();
    if (spacing.trailing.characters().chars().anyMatch(blank -> gap.indexOf(blank) >= 0)) {
      sloppyList(row, startsLine, gap);
    } else if (startsLine) {
      script.add(
          script.loop(
              "WHILE",
              row.list,
              "!(ISEOF || MATCH("
                  + Script.quoted(spacing.trailing.characters() + "\n")
                  + ")), "
                  + separator()));
      token(row.group.get(0));
      script.add("END");
    } else {
      script.add(script.loop("WHILE", row.list, "MATCH(" + Script.quoted(gap) + ")"));
      nextToken(row.group.get(0));
      script.add("END");
    }
    long least = script.fit.lowered(row.list.shortest);
    script.add(
        "ASSERT("
            + (least > 0 ? index + " >= " + least + " && " : "")
            + index
            + " <= "
            + row.list.longest
            + ")");
  }

  /** A blank may come before a token or close the line, which shows only after it. */
  private void sloppyList(RowSurvey row, boolean startsLine, String gap) {
    String index = script.value(row.list.index);
    String blanks = "[" + Tokens.BLANKS + "]+";
    String atToken = "IF (!(ISEOF || MATCH(" + Script.quoted(Tokens.BLANKS + "\n") + ")))";
    Runnable element =
        () -> {
          script.add(atToken);
          token(row.group.get(0));
          script.add("SET(" + index + " = " + index + " + 1) END");
        };
    script.add("SET(" + index + " = 0)");
    if (startsLine) {
      element.run();
    }
    script.open("WHILE(MATCH(" + Script.quoted(gap) + "))");
    script.add(regex(spacing.between.isOneSpace() && spacing.trailing.isOneSpace() ? " " : blanks));
    element.run();
    script.close();
  }
}
