package dev.assay.testdata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.cases.Assembly;
import dev.assay.cases.CaseReader;
import dev.assay.judge.SplitTest;
import dev.assay.model.AssayException;
import dev.assay.model.Bytes;
import dev.assay.model.Content;
import dev.assay.model.Data;
import dev.assay.model.Drafts;
import dev.assay.model.Folders;
import dev.assay.model.Format;
import dev.assay.model.Slice;
import dev.assay.model.TestFile;
import dev.assay.problems.Framing;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Writes a file of many cases, with its answers, as files of few. */
public final class Splitting {
  /** More files than this make a folder that nobody can use. */
  public static final int MAX_FILES = 200_000;

  private final Workshop workshop;
  private final Drafts drafts;

  public Splitting(Workshop workshop, Drafts drafts) {
    this.workshop = workshop;
    this.drafts = drafts;
    if (workshop.problem().format() instanceof Format.Whole) {
      throw AssayException.usage(
          workshop.problem().name()
              + " does not say how its files divide; declare 'cases:' in its assay.yaml");
    }
  }

  /** A name for one of several files, which sorts in their order anywhere. */
  public static String numbered(String stem, long number, long of) {
    return stem
        + "-"
        + String.format(Locale.ROOT, "%0" + Math.max(3, Long.toString(of).length()) + "d", number);
  }

  public static int fileCount(long cases, int perFile) {
    long files = (cases + perFile - 1) / perFile;
    if (files > MAX_FILES) {
      throw AssayException.usage(
          "that would make "
              + files
              + " files, and the limit is "
              + MAX_FILES
              + "; raise --per-file");
    }
    return (int) files;
  }

  /** Splits a test into a folder, and says into how many parts. */
  public int split(TestFile test, int perFile, Path folder, Runnable checkpoint)
      throws IOException {
    SplitTest found = workshop.whole(test);
    Slice whole = found.whole();
    if (whole == null || (whole.answer() != null && !found.fault().isEmpty())) {
      throw new Workshop.BadData(Folders.shown(test.input()) + ": " + found.fault());
    }
    Format format = whole.format();
    Content answer = whole.answer();
    int files = fileCount(whole.cases(), perFile);
    Bytes text = new Bytes();
    try (CaseReader inputs = Framing.file(format, workshop.data(whole.input()));
        CaseReader answers =
            Framing.outputs(format, answer == null ? Data.EMPTY : workshop.data(answer))) {
      for (int file = 0; file < files; file++) {
        checkpoint.run();
        String stem = numbered(Folders.stem(test.name()), file + 1, files);
        int cases = Math.min(perFile, whole.cases() - file * perFile);
        try (OutputStream answerOut =
                answer == null
                    ? OutputStream.nullOutputStream()
                    : open(folder.resolve(stem + ".ans"));
            OutputStream inputOut = open(folder.resolve(stem + ".in"))) {
          inputOut.write(Assembly.opening(format, cases).getBytes(UTF_8));
          for (int i = 0; i < cases && inputs.next(); i++) {
            text.clear();
            Assembly.appendInput(format, inputs.copy(), i == 0, text);
            inputOut.write(text.array(), 0, text.size());
            text.clear();
            Assembly.appendOutput(
                Framing.outputLayout(format),
                answers.next() ? answers.copy() : new byte[0],
                i + 1,
                text);
            answerOut.write(text.array(), 0, text.size());
          }
          inputOut.write(Assembly.closing(format).getBytes(UTF_8));
        }
      }
    }
    return files;
  }

  private OutputStream open(Path target) throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(drafts.reserve(target)));
  }
}
