package dev.assay.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing byte buffer that exposes its array, for loops that must not allocate. */
public final class Bytes extends OutputStream {
  private byte[] array = new byte[64];
  private int size;

  public static Bytes of(String text) {
    Bytes bytes = new Bytes();
    bytes.append(text);
    return bytes;
  }

  @Override
  public void write(int b) {
    reserve(1);
    array[size++] = (byte) b;
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    reserve(length);
    System.arraycopy(bytes, from, array, size, length);
    size += length;
  }

  public void append(String text) {
    write(text.getBytes(UTF_8));
  }

  /** Appends a number that is not negative, in decimal. */
  public void append(long number) {
    int digits = 1;
    for (long rest = number; rest >= 10; rest /= 10) {
      digits++;
    }
    reserve(digits);
    size += digits;
    long rest = number;
    for (int i = 1; i <= digits; i++, rest /= 10) {
      array[size - i] = (byte) ('0' + rest % 10);
    }
  }

  private void reserve(int more) {
    if (size + more > array.length) {
      array = Arrays.copyOf(array, Math.max(size + more, array.length + array.length / 2));
    }
  }

  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public void writeTo(OutputStream out) throws IOException {
    out.write(array, 0, size);
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, size);
  }

  @Override
  public String toString() {
    return new String(array, 0, size, UTF_8);
  }
}
