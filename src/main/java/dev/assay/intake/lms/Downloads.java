package dev.assay.intake.lms;

import static java.util.Objects.requireNonNullElse;

import dev.assay.io.Folders;
import dev.assay.model.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises a course system's download, and makes one submission of each student's files. */
public final class Downloads {
  private static final Pattern MOODLE =
      Pattern.compile("(.+)_(\\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?");
  private static final Pattern CANVAS =
      Pattern.compile("([^_]+(?:_[^_\\d][^_]*)*?)(_LATE|_late)?_(\\d+)_(\\d{1,18})_(.+)");
  private static final Pattern CANVAS_TEXT =
      Pattern.compile("([^_]+)(?:_LATE)?_(\\d+)_((?:text|link)\\.html)");
  private static final int WRAPPER_DEPTH = 2;

  private final Map<String, StudentUploads> handins = new LinkedHashMap<>();
  private final List<Submission> strays = new ArrayList<>();

  private Downloads() {}

  /** The submissions of a download; nothing if the folder is not one. */
  public static Optional<List<Submission>> read(
      Path folder, Path temp, Function<String, Optional<String>> languageOf) throws IOException {
    Path at = folder;
    List<Path> beside = new ArrayList<>();
    for (int depth = 0; depth <= WRAPPER_DEPTH; depth++) {
      List<Path> entries = Folders.listVisible(at);
      Downloads found = new Downloads();
      if (found.recognise(at, entries)) {
        beside.forEach(found::addStray);
        return Optional.of(found.submissions(temp, languageOf));
      }
      List<Path> folders = entries.stream().filter(Files::isDirectory).toList();
      if (folders.size() != 1
          || entries.stream().anyMatch(entry -> languageOf.apply(name(entry)).isPresent())) {
        break;
      }
      at = folders.get(0);
      beside.addAll(entries.stream().filter(entry -> !folders.contains(entry)).toList());
    }
    return Optional.empty();
  }

  private boolean recognise(Path folder, List<Path> entries) throws IOException {
    Predicate<Path> taken;
    if (Files.exists(folder.resolve(Gradescope.METADATA))
        || mostMatch(entries, Gradescope.FOLDER)) {
      taken = new Gradescope(folder, handins, strays)::take;
    } else if (entries.stream().anyMatch(entry -> MOODLE.matcher(name(entry)).matches())) {
      taken = this::takeMoodle;
    } else if (looksLikeCanvas(entries)) {
      taken = this::takeCanvas;
    } else {
      return false;
    }
    for (Path entry : entries) {
      if (!taken.test(entry)) {
        addStray(entry);
      }
    }
    return true;
  }

  private void addStray(Path entry) {
    strays.add(Submission.stray(name(entry), "its name does not say whose it is"));
  }

  /** Dated names look alike, but end in no file name, or give one id to several names. */
  private static boolean looksLikeCanvas(List<Path> entries) {
    List<Matcher> matches =
        entries.stream()
            .map(entry -> CANVAS.matcher(name(entry)))
            .filter(Matcher::matches)
            .toList();
    return mostMatch(entries, CANVAS)
        && matches.stream().anyMatch(match -> !Folders.stem(match.group(5)).matches("[\\d_-]*"))
        && matches.stream().map(match -> match.group(3)).distinct().count()
            == matches.stream()
                .map(match -> match.group(1) + "_" + match.group(3))
                .distinct()
                .count();
  }

  private static boolean mostMatch(List<Path> entries, Pattern pattern) {
    return !entries.isEmpty()
        && 2 * entries.stream().filter(entry -> pattern.matcher(name(entry)).matches()).count()
            >= entries.size();
  }

  private static String name(Path entry) {
    return Normalizer.normalize(Folders.name(entry), Normalizer.Form.NFC);
  }

  private boolean takeMoodle(Path entry) {
    Matcher match = MOODLE.matcher(name(entry));
    if (match.matches()) {
      handin(match.group(1), "moodle", match.group(2))
          .add(
              entry,
              Files.isDirectory(entry) ? "" : requireNonNullElse(match.group(3), name(entry)),
              0);
    }
    return match.matches();
  }

  private boolean takeCanvas(Path entry) {
    Matcher match = CANVAS.matcher(name(entry));
    if (match.matches()) {
      StudentUploads handin = handin(match.group(1), "canvas", match.group(3));
      handin.add(entry, match.group(5), Long.parseLong(match.group(4)));
      handin.late |= match.group(2) != null;
      return true;
    }
    Matcher typed = CANVAS_TEXT.matcher(name(entry));
    if (typed.matches()) {
      handin(typed.group(1), "canvas", typed.group(2)).add(entry, typed.group(3), 0);
    }
    return typed.matches();
  }

  private StudentUploads handin(String student, String system, String id) {
    return handins.computeIfAbsent(
        id, unused -> new StudentUploads(student + "_" + id, student, system + ":" + id));
  }

  private List<Submission> submissions(Path temp, Function<String, Optional<String>> languageOf)
      throws IOException {

    List<Submission> all = new ArrayList<>();
    for (StudentUploads handin : handins.values()) {
      all.add(handin.submission(Files.createTempDirectory(temp, "student"), languageOf));
    }
    all.addAll(strays);
    return all;
  }
}
