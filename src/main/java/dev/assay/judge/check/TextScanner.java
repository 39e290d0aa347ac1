package dev.assay.judge.check;

import dev.assay.io.Bytes;
import dev.assay.io.Data;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** Takes tokens, gaps or lines from a stream, holding only the last. */
final class TextScanner implements Closeable {
  final Bytes piece = new Bytes();
  private final InputStream in;
  private final byte[] buffer;
  private int position;
  private int filled;
  private long line = 1;

  TextScanner(Data data) throws IOException {
    in = data.open();
    buffer = new byte[(int) Math.min(data.size() + 1, 1 << 16)];
  }

  static boolean isSpace(int b) {
    return b == ' ' || (b >= '\t' && b <= '\r');
  }

  /** The next byte, or -1. */
  int peek() throws IOException {
    if (position == filled) {
      position = 0;
      filled = Math.max(0, in.read(buffer));
    }
    return position < filled ? buffer[position] & 0xFF : -1;
  }

  int take() throws IOException {
    int b = peek();
    position += b < 0 ? 0 : 1;
    line += b == '\n' ? 1 : 0;
    return b;
  }

  long line() {
    return line;
  }

  void skipSpace() throws IOException {
    while (isSpace(peek())) {
      take();
    }
  }

  /** Takes the bytes up to the next white space; none at the end. */
  void token() throws IOException {
    piece.clear();
    while (peek() >= 0) {
      int start = position;
      while (position < filled && !isSpace(buffer[position])) {
        position++;
      }
      piece.write(buffer, start, position - start);
      if (position < filled) {
        return;
      }
    }
  }

  /** Takes a line that ends in LF, CR LF or CR, and says whether there was one. */
  boolean nextLine() throws IOException {
    piece.clear();
    if (peek() < 0) {
      return false;
    }
    int b = take();
    for (; b >= 0 && b != '\n' && b != '\r'; b = take()) {
      piece.write(b);
    }
    if (b == '\r' && peek() == '\n') {
      take();
    }
    return true;
  }

  int trimmedSize() {
    int size = piece.size();
    while (size > 0 && isSpace(piece.array()[size - 1])) {
      size--;
    }
    return size;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
