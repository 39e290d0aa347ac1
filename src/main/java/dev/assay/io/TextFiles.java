package dev.assay.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Reads text files as UTF-8, or in the encoding that their byte-order mark names. */
public final class TextFiles {
  private TextFiles() {}

  private static BOMInputStream withoutMark(InputStream in) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(in)
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }

  public static boolean hasByteOrderMark(Data file) throws IOException {
    try (BOMInputStream in = withoutMark(file.open())) {
      return in.hasBOM();
    }
  }

  /** The stream without its mark. UTF-16 and UTF-32 become UTF-8; all other bytes stay. */
  public static InputStream asUtf8(InputStream raw) throws IOException {
    BOMInputStream in = withoutMark(raw);
    if (!in.hasBOM() || in.hasBOM(ByteOrderMark.UTF_8)) {
      return in;
    }
    Reader text = new InputStreamReader(in, in.getBOMCharsetName());
    return ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
  }

  /** A small file as text, without the Ctrl-Z that DOS editors end it with. */
  public static String read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(asUtf8(in).readAllBytes(), UTF_8).replaceFirst("\u001A\\z", "");
    }
  }
}
