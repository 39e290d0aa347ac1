package dev.assay.language;

import dev.assay.io.Bytes;
import dev.assay.io.Folders;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;

/** The names, sizes and checksums of a build's files, kept beside them. */
final class BuildManifest {
  private static final String NAME = ".assay-manifest";

  private BuildManifest() {}

  static void write(Path folder) throws IOException {
    Folders.delete(folder.resolve(NAME));
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder)) {
      files = all.filter(Files::isRegularFile).toList();
    }
    Bytes bytes = new Bytes();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(files.size());
    for (Path file : files) {
      out.writeUTF(folder.relativize(file).toString());
      out.writeLong(Files.size(file));
      out.writeInt(checksum(file));
    }
    Files.write(folder.resolve(NAME), bytes.toArray());
  }

  /** Whether a folder has a whole manifest, and every file in it is as it was and may be run. */
  static boolean holds(Path folder) {
    try {
      byte[] manifest = Files.readAllBytes(folder.resolve(NAME));
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(manifest));
      for (int left = in.readInt(); left > 0; left--) {
        Path file = folder.resolve(in.readUTF());
        if (Files.size(file) != in.readLong()
            || !Files.getPosixFilePermissions(file).containsAll(BuildFolder.PERMISSIONS)
            || checksum(file) != in.readInt()) {
          return false;
        }
      }
      return in.read() < 0;
    } catch (IOException | InvalidPathException damaged) {
      return false;
    }
  }

  private static int checksum(Path file) throws IOException {
    CRC32C crc = new CRC32C();
    try (InputStream in = new CheckedInputStream(new FileInputStream(file.toFile()), crc)) {
      IOUtils.copy(in, OutputStream.nullOutputStream(), 1 << 16);
    }
    return (int) crc.getValue();
  }
}
