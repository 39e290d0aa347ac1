package dev.assay.judge;

import dev.assay.model.AssayException;
import dev.assay.model.Fingerprint;
import dev.assay.model.Once;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipFile;

/**
 * Identifies the code of Assay's that a result depends on, so that no result outlives a change to
 * it.
 */
public final class Engine {
  private static final Pattern DECIDING =
      Pattern.compile("dev/assay/(model|cases|problems|sandbox|language|compare|judge)/");
  private static final Once<String> FINGERPRINT = new Once<>(Engine::compute);

  private Engine() {}

  public static String fingerprint() {
    return FINGERPRINT.get();
  }

  private static String compute() {
    SortedMap<String, Long> checksums = new TreeMap<>();
    try {
      Path source =
          Path.of(Engine.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (Files.isDirectory(source)) {
        try (Stream<Path> files = Files.walk(source)) {
          for (Path file : files.filter(Files::isRegularFile).toList()) {
            CRC32 checksum = new CRC32();
            checksum.update(Files.readAllBytes(file));
            checksums.put(source.relativize(file).toString(), checksum.getValue());
          }
        }
      } else {
        try (ZipFile jar = new ZipFile(source.toFile())) {
          jar.stream().forEach(entry -> checksums.put(entry.getName(), entry.getCrc()));
        }
      }
    } catch (IOException | URISyntaxException e) {
      throw AssayException.grader("cannot read Assay's own classes: " + e.getMessage(), e);
    }
    checksums.keySet().removeIf(name -> name.endsWith("/") || !DECIDING.matcher(name).lookingAt());
    return Fingerprint.of(List.copyOf(checksums.values()));
  }
}
