package dev.assay.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A checksum of some values, since H2 does not check the content of its pages. How values are
 * encoded here is part of the database format.
 */
final class Checksum {
  private static final int ABSENT = -1;

  private final CRC32C crc = new CRC32C();

  /** Numbers wait here, as one update of many bytes is much quicker than many of few. */
  private final byte[] pending = new byte[64];

  private int length;

  Checksum add(long number) {
    if (length + Long.BYTES + 2 > pending.length) {
      flush();
    }
    long rest = number;
    for (; (rest & ~127L) != 0; rest >>>= 7) {
      pending[length++] = (byte) (rest | 128);
    }
    pending[length++] = (byte) rest;
    return this;
  }

  Checksum add(boolean flag) {
    return add(flag ? 1L : 0L);
  }

  Checksum add(String text) {
    return text.isEmpty() ? add(0L) : add(text.getBytes(UTF_8));
  }

  Checksum add(byte[] bytes) {
    add(bytes.length);
    flush();
    crc.update(bytes, 0, bytes.length);
    return this;
  }

  /** Adding zero turns -0.0 into 0.0, as H2 does when it stores it. */
  Checksum addDecimal(double number) {
    return add(Double.doubleToLongBits(number + 0.0));
  }

  /** Adds the first columns of the current row. */
  Checksum addColumns(ResultSet row, int columns) throws SQLException {
    for (int column = 1; column <= columns; column++) {
      addValue(row.getObject(column));
    }
    return this;
  }

  private void addValue(@Nullable Object value) {
    if (value == null) {
      add(ABSENT);
    } else if (value instanceof Double number) {
      addDecimal(number);
    } else if (value instanceof Number number) {
      add(number.longValue());
    } else if (value instanceof Boolean flag) {
      add(flag.booleanValue());
    } else if (value instanceof byte[] bytes) {
      add(bytes);
    } else {
      add(value.toString());
    }
  }

  private void flush() {
    crc.update(pending, 0, length);
    length = 0;
  }

  int value() {
    flush();
    return (int) crc.getValue();
  }
}
