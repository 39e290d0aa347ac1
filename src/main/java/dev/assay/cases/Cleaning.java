package dev.assay.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.model.Bytes;
import dev.assay.model.Data;
import dev.assay.model.Texts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * Rewrites text as people save it into the one form that the rest of Assay reads. Lines keep their
 * numbers.
 */
public enum Cleaning {
  /**
   * UTF-8 without a mark, LF line ends and no closing Ctrl-Z. Other bytes stay; so do binary files.
   */
  LINE_ENDS,
  /** Also reads Windows-1252, and makes every space and every dash the ASCII one. */
  TYPOGRAPHY;

  private static final int CTRL_Z = 0x1A;
  private static final int BUFFER = 1 << 16;

  /** Whether cleaning might change the file. */
  public boolean isNeeded(Data file) throws IOException {
    try (InputStream in = file.open()) {
      byte[] buffer = in.readNBytes(Encoding.PROBE_BYTES);
      Encoding encoding = Encoding.of(buffer);
      if (encoding.isWide() || encoding.markLength() > 0) {
        return true;
      }
      boolean needed = false;
      for (int n = buffer.length; n > 0; n = in.read(buffer)) {
        for (int i = nextOdd(buffer, 0, n); i < n; i = nextOdd(buffer, i + 1, n)) {
          if (this == TYPOGRAPHY || buffer[i] == 0) {
            return this == TYPOGRAPHY;
          }
          needed |= buffer[i] == '\r' || buffer[i] == CTRL_Z;
        }
        if (buffer.length == Encoding.PROBE_BYTES) {
          buffer = new byte[BUFFER];
        }
      }
      return needed;
    }
  }

  /** The next byte that is neither printable ASCII nor a line feed. */
  private static int nextOdd(byte[] buffer, int from, int to) {
    int i = from;
    // Whole blocks are tested without a branch, as line feeds would make one unpredictable.
    for (; i + 64 <= to; i += 64) {
      int odd = 0;
      for (int j = i; j < i + 64; j++) {
        int b = buffer[j];
        odd |= (b - ' ') & -((b ^ '\n') & 0xFF);
      }
      if (odd < 0) {
        break;
      }
    }
    while (i < to && (buffer[i] >= ' ' || buffer[i] == '\n')) {
      i++;
    }
    return i;
  }

  public void copy(InputStream raw, OutputStream out) throws IOException {
    byte[] head = raw.readNBytes(Encoding.PROBE_BYTES);
    Encoding encoding = Encoding.of(head);
    InputStream in =
        new SequenceInputStream(
            new ByteArrayInputStream(head, encoding.markLength(), head.length), raw);
    if (encoding.isWide()) {
      in =
          ReaderInputStream.builder()
              .setReader(new InputStreamReader(in, encoding.charset()))
              .setCharset(UTF_8)
              .get();
    }
    Rewriter rewriter = new Rewriter(this == TYPOGRAPHY);
    byte[] buffer = new byte[BUFFER];
    int held = 0;
    for (boolean last = false; !last; ) {
      int end = held + in.readNBytes(buffer, held, BUFFER - held);
      last = end < BUFFER;
      // A UTF-8 sequence that the buffer cuts in two waits for its other half.
      int done = rewriter.rewrite(buffer, last ? end : end - 3, end);
      held = end - done;
      System.arraycopy(buffer, done, buffer, 0, held);
      out.write(rewriter.out.array(), 0, rewriter.out.size());
      rewriter.out.clear();
    }
  }

  /** A small file, such as settings or a sheet, as text. */
  public static String text(byte[] raw) {
    Encoding encoding = Encoding.of(Arrays.copyOf(raw, Math.min(raw.length, Encoding.PROBE_BYTES)));
    int from = encoding.markLength();
    String text =
        encoding.isWide()
            ? new String(raw, from, raw.length - from, encoding.charset())
            : Texts.decode(raw, from, raw.length);
    return text.endsWith("\u001A") ? text.substring(0, text.length() - 1) : text;
  }

  private static final class Rewriter {
    private final Bytes out = new Bytes();
    private final boolean typography;
    private long returns;
    private long controlZs;

    Rewriter(boolean typography) {
      this.typography = typography;
    }

    /** Rewrites the characters that start before {@code stop}, and says where it got to. */
    int rewrite(byte[] buffer, int stop, int end) {
      int i = 0;
      while (i < stop) {
        int length = buffer[i] >= 0 || !typography ? 1 : sequenceLength(buffer, i, end);
        if (buffer[i] >= 0 || !typography) {
          put(buffer[i]);
        } else {
          putTypographic(
              length > 1
                  ? new String(buffer, i, length, UTF_8)
                  : String.valueOf(Texts.fromWindows1252(buffer[i])));
        }
        i += length;
      }
      if (stop == end) {
        releaseReturns();
      }
      return i;
    }

    private void put(int b) {
      if (b == '\r') {
        returns++;
      } else if (b == CTRL_Z) {
        releaseReturns();
        controlZs++;
      } else if (b == '\n') {
        // CR CR LF, from converting line ends twice, is still one line end.
        returns = 0;
        releaseControlZs();
        out.write('\n');
      } else {
        releaseControlZs();
        releaseReturns();
        out.write(typography && (b == '\t' || b == '\f' || b == 0x0B) ? ' ' : b);
      }
    }

    private void releaseReturns() {
      for (; returns > 0; returns--) {
        out.write('\n');
      }
    }

    private void releaseControlZs() {
      for (; controlZs > 0; controlZs--) {
        if (!typography) {
          out.write(CTRL_Z);
        }
      }
    }

    private void putTypographic(String character) {
      int c = character.codePointAt(0);
      int type = Character.getType(c);
      if (type == Character.SPACE_SEPARATOR) {
        put(' ');
      } else if (type == Character.DASH_PUNCTUATION || c == 0x2212) {
        put('-');
      } else if (type == Character.LINE_SEPARATOR || type == Character.PARAGRAPH_SEPARATOR) {
        put('\n');
      } else if (type != Character.FORMAT) {
        for (byte b : character.getBytes(UTF_8)) {
          put(b);
        }
      }
    }

    /** The length of the UTF-8 sequence that starts here, or 1 if none does. */
    private static int sequenceLength(byte[] buffer, int at, int end) {
      int lead = buffer[at] & 0xFF;
      int length = lead >= 0xF5 || lead < 0xC2 ? 1 : lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
      for (int i = 1; i < length; i++) {
        if (at + i >= end || (buffer[at + i] & 0xC0) != 0x80) {
          return 1;
        }
      }
      return length;
    }
  }
}
