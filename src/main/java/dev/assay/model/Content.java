package dev.assay.model;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.security.MessageDigest;
import java.util.HexFormat;

/**
 * Names some bytes by their SHA-256, so that a task means the same on any machine and any night.
 */
public record Content(String hash, long size) implements Serializable {
  /** Where the bytes behind a name are found. */
  public interface Source {
    Data data(Content content) throws IOException;
  }

  public static Content of(Data data) throws IOException {
    MessageDigest digest = Fingerprint.sha256();
    byte[] buffer = new byte[(int) Math.min(data.size() + 1, 1 << 16)];
    long size = 0;
    try (InputStream in = data.open()) {
      for (int n = in.read(buffer); n >= 0; n = in.read(buffer)) {
        digest.update(buffer, 0, n);
        size += n;
      }
    }
    return new Content(HexFormat.of().formatHex(digest.digest()), size);
  }
}
