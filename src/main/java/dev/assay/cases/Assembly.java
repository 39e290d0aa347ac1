package dev.assay.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.model.Bytes;
import dev.assay.model.Format;
import java.util.List;
import java.util.regex.Matcher;

/** Puts cases together as a valid file of their format. */
public final class Assembly {
  private Assembly() {}

  /** An input that holds these cases, with its count and sentinel. */
  public static byte[] input(Format format, List<byte[]> cases) {
    Bytes out = new Bytes();
    out.append(opening(format, cases.size()));
    for (int i = 0; i < cases.size(); i++) {
      appendInput(format, cases.get(i), i == 0, out);
    }
    out.append(closing(format));
    return out.toArray();
  }

  public static String opening(Format format, long cases) {
    return format instanceof Format.Declared declared && declared.input().counted()
        ? cases + (declared.input().blankAfterCount() ? "\n\n" : "\n")
        : "";
  }

  public static String closing(Format format) {
    return format instanceof Format.Declared declared && declared.input().sentinel() != null
        ? declared.input().sentinel() + "\n"
        : "";
  }

  public static void appendInput(Format format, byte[] oneCase, boolean first, Bytes out) {
    if (!first
        && format instanceof Format.Declared declared
        && declared.input().extent() instanceof Format.Paragraph) {
      out.write('\n');
    }
    appendLines(oneCase, out);
  }

  /** An output that holds these answers, with markers numbered from 1. */
  public static byte[] output(Format.Output layout, List<byte[]> answers) {
    Bytes out = new Bytes();
    for (int i = 0; i < answers.size(); i++) {
      appendOutput(layout, answers.get(i), i + 1, out);
    }
    return out.toArray();
  }

  public static void appendOutput(Format.Output layout, byte[] answer, long number, Bytes out) {
    if (number > 1 && layout instanceof Format.Paragraph) {
      out.write('\n');
    }
    appendLines(
        layout instanceof Format.Marker marker ? renumber(marker, answer, number) : answer, out);
  }

  /** The answer with another number in its marker. */
  public static byte[] renumber(Format.Marker marker, byte[] answer, long number) {
    String text = new String(answer, UTF_8);
    Matcher match = OutputCaseReader.pattern(marker).matcher(text);
    if (!match.lookingAt()) {
      return answer;
    }
    int rest = text.substring(0, match.end(1)).getBytes(UTF_8).length;
    Bytes out = Bytes.of(text.substring(0, match.start(1)) + number);
    out.write(answer, rest, answer.length - rest);
    return out.toArray();
  }

  private static void appendLines(byte[] text, Bytes out) {
    out.write(text);
    if (text.length == 0 || text[text.length - 1] != '\n') {
      out.write('\n');
    }
  }
}
