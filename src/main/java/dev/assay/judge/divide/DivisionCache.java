package dev.assay.judge.divide;

import dev.assay.io.Bytes;
import dev.assay.io.Fingerprint;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Optional;

/** Keeps divisions beside the builds, where pruning removes those that no kept run has used. */
public record DivisionCache(Path builds) {
  private static final ObjectInputFilter PLAIN_DATA =
      ObjectInputFilter.Config.createFilter(
          "maxdepth=10;maxarray=1000000;dev.assay.judge.divide.Division;dev.assay.format.**;"
              + "java.util.CollSer;java.util.ImmutableCollections$*;java.lang.Object;"
              + "java.lang.String;java.lang.Number;java.lang.Integer;!*");

  private Path file(String key) {
    return builds.resolve("cases-" + key);
  }

  /** The division with a key, unless it is missing or damaged. */
  public Optional<Division> get(String key) {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(Files.readAllBytes(file(key))))) {
      in.setObjectInputFilter(PLAIN_DATA);
      String checksum = in.readUTF();
      if (in.readObject() instanceof Division found
          && Fingerprint.of(key, found).equals(checksum)) {
        Files.setLastModifiedTime(file(key), FileTime.from(Instant.now()));
        return Optional.of(found);
      }
      return Optional.empty();
    } catch (IOException | ClassNotFoundException | RuntimeException unusable) {
      return Optional.empty();
    }
  }

  public void put(String key, Division division) throws IOException {
    Bytes bytes = new Bytes();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeUTF(Fingerprint.of(key, division));
      out.writeObject(division);
    }
    Files.createDirectories(builds);
    Files.write(file(key), bytes.toArray());
  }
}
