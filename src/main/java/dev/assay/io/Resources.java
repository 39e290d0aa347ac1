package dev.assay.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads the files that ship in the jars, each named relative to a class. */
public final class Resources {
  private Resources() {}

  public static byte[] bytes(Class<?> beside, String name) {
    String path =
        name.startsWith("/") ? name : beside.getPackageName().replace('.', '/') + "/" + name;
    // The class's own method would first search every module of the JDK.
    try (InputStream in = requireNonNull(beside.getModule().getResourceAsStream(path), name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String text(Class<?> beside, String name) {
    return new String(bytes(beside, name), UTF_8);
  }
}
