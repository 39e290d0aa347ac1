package dev.assay.cases;

import static java.util.stream.Collectors.joining;

import dev.assay.model.Data;
import dev.assay.model.Format;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Frames answers and programs' outputs. It never refuses: what fits no case goes to a neighbour.
 */
public final class OutputCaseReader extends CaseReader {
  private final Format.Output layout;
  private final @Nullable Pattern marker;
  private boolean complete;
  private long markedNumber = -1;

  public OutputCaseReader(Data data, Format.Output layout) throws IOException {
    super(data, 1);
    this.layout = layout;
    marker = layout instanceof Format.Marker m ? pattern(m) : null;
  }

  /** Matches a marker at the start of a line; group 1 is its number. */
  static Pattern pattern(Format.Marker marker) {
    return Pattern.compile(
        "^\\s*" + loose(marker.before()) + "(\\d+)" + loose(marker.after()),
        Pattern.CASE_INSENSITIVE);
  }

  /** Spacing and case are for the comparison to judge, so framing forgives them. */
  private static String loose(String text) {
    return Arrays.stream(text.split(" +", -1)).map(Pattern::quote).collect(joining("[ \\t]*"));
  }

  @Override
  public boolean next() throws IOException {
    boolean found;
    if (layout instanceof Format.FixedLines fixed) {
      lines.hold();
      found = lines.next();
      line = lines.number();
      int taken = 1;
      while (taken < fixed.lines() && lines.next()) {
        taken++;
      }
      complete = taken == fixed.lines();
    } else {
      found = lines.nextFilled();
      line = lines.number();
      complete = true;
      if (found && marker != null) {
        takeUntil(marker);
      } else if (found) {
        takeParagraph();
      }
    }
    return found;
  }

  private void takeUntil(Pattern start) throws IOException {
    Matcher first = start.matcher(lines.fields());
    boolean seen = first.lookingAt();
    markedNumber = seen && first.group(1).length() < 18 ? Long.parseLong(first.group(1)) : -1;
    while (lines.next()) {
      if (start.matcher(lines.fields()).lookingAt()) {
        if (seen) {
          lines.unread();
          return;
        }
        seen = true;
      }
    }
  }

  /**
   * Whether the case has all its lines and ends in a line feed, as one that was cut off does not.
   */
  public boolean isComplete() {
    return complete && bytes()[to() - 1] == '\n';
  }

  /** The number in the marker that the case starts with, or -1. */
  public long markedNumber() {
    return markedNumber;
  }
}
