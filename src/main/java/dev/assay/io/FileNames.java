package dev.assay.io;

import java.util.Locale;
import java.util.Set;

/** Makes file names of users' text. */
public final class FileNames {
  private FileNames() {}

  /** A plain name that differs, even without regard to case, from those taken; it joins them. */
  public static String free(String text, Set<String> taken) {
    String stem = Texts.cut(text, 60).replaceAll("[^\\p{L}\\p{N}_-]+", "_");
    String name = stem;
    for (int n = 2; !taken.add(name.toLowerCase(Locale.ROOT)); n++) {
      name = stem + "_" + n;
    }
    return name;
  }
}
