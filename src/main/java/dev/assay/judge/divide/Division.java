package dev.assay.judge.divide;

import dev.assay.format.CaseFormat;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What came of looking for a test's cases.
 *
 * @param format null if the file stays whole
 * @param reason why it does; empty if it has a single case
 */
public record Division(@Nullable CaseFormat format, String reason) implements Serializable {
  public static Division whole(String reason) {
    return new Division(null, reason);
  }
}
