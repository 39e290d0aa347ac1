package dev.assay.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** How a text file was saved, as far as its first bytes tell. */
record Encoding(Charset charset, int markLength) {
  static final int PROBE_BYTES = 512;

  static Encoding of(byte[] head) {
    if (startsWith(head, 0xEF, 0xBB, 0xBF)) {
      return new Encoding(UTF_8, 3);
    } else if (startsWith(head, 0xFF, 0xFE, 0, 0)) {
      return new Encoding(Charset.forName("UTF-32LE"), 4);
    } else if (startsWith(head, 0, 0, 0xFE, 0xFF)) {
      return new Encoding(Charset.forName("UTF-32BE"), 4);
    } else if (startsWith(head, 0xFF, 0xFE)) {
      return new Encoding(StandardCharsets.UTF_16LE, 2);
    } else if (startsWith(head, 0xFE, 0xFF)) {
      return new Encoding(StandardCharsets.UTF_16BE, 2);
    } else if (isWideText(head, 0)) {
      return new Encoding(StandardCharsets.UTF_16LE, 0);
    } else if (isWideText(head, 1)) {
      return new Encoding(StandardCharsets.UTF_16BE, 0);
    }
    return new Encoding(UTF_8, 0);
  }

  boolean isWide() {
    return !charset.equals(UTF_8);
  }

  private static boolean startsWith(byte[] head, int... mark) {
    for (int i = 0; i < mark.length; i++) {
      if (i == head.length || (head[i] & 0xFF) != mark[i]) {
        return false;
      }
    }
    return true;
  }

  /**
   * Without a mark, UTF-16 shows as mostly ASCII characters, each beside a zero, and no controls.
   */
  private static boolean isWideText(byte[] head, int low) {
    int ascii = 0;
    for (int i = 0; i + 1 < head.length; i += 2) {
      if (head[i + 1 - low] == 0) {
        int c = head[i + low] & 0xFF;
        if (c < ' ' && c != '\n' && c != '\r' && c != '\t' && c != 0x1A) {
          return false;
        }
        ascii++;
      }
    }
    return head.length % 2 == 0 && ascii > head.length / 4;
  }
}
