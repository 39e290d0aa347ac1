package dev.assay.intake.icpc;

import dev.assay.io.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Lists the files of a package as its format sees them. */
final class PackageFiles {
  private static final Pattern VALID_NAME = Pattern.compile("[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,254}");

  private PackageFiles() {}

  /** A folder's entries, without those whose names the format says to ignore. */
  static List<Path> list(Path folder, Consumer<String> warnings) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (Path entry : Folders.listVisible(folder)) {
      if (VALID_NAME.matcher(Folders.name(entry)).matches()) {
        entries.add(entry);
      } else {
        warnings.accept(
            Folders.shown(entry)
                + " is ignored: a name in a package has only letters, digits, '_', '.' and '-', and"
                + " starts with neither of the last two");
      }
    }
    return entries;
  }
}
