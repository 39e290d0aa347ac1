package dev.assay.authoring.audit;

import static java.util.Comparator.comparingLong;

import dev.assay.authoring.BadData;
import dev.assay.authoring.CaseList;
import dev.assay.authoring.ProblemTools;
import dev.assay.authoring.ReferenceSolver;
import dev.assay.format.CaseFormat;
import dev.assay.io.Data;
import dev.assay.model.Content;
import dev.assay.model.Slice;
import dev.assay.model.TestFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** An input with its answer: one of the problem's tests, or one that the audit made. */
final class Probe {
  /** Up to this size an input is quick to run. */
  static final int SMALL_BYTES = 1 << 14;

  static final Comparator<Probe> BY_SIZE = comparingLong(Probe::size);

  /** A test's name; empty for a new input. */
  final String name;

  final TestFile.Settings settings;

  /** There are several only where each case needs a run of its own. */
  final List<Part> parts;

  record Part(Data input, Data answer) {}

  Probe(String name, TestFile.Settings settings, List<Part> parts) {
    this.name = name;
    this.settings = settings;
    this.parts = parts;
  }

  static Probe made(Data input, Data answer, TestFile.Settings settings) {
    return new Probe("", settings, List.of(new Part(input, answer)));
  }

  /** Empty if a test cannot be used. */
  static Optional<Probe> stored(ProblemTools tools, ReferenceSolver reference, TestFile test)
      throws IOException {
    Slice whole = tools.whole(test).whole();
    if (whole == null) {
      return Optional.empty();
    }
    CaseFormat format = tools.problem().format();
    Data input = tools.data(whole.input());
    Content answer = whole.answer();
    boolean rewritten = format.hasStrictForm() || format.needsRunPerCase();
    List<Part> parts = new ArrayList<>();
    try {
      for (Data part : rewritten ? CaseList.ofValid(format, input).runs() : List.of(input)) {
        parts.add(
            new Part(
                part,
                answer == null || rewritten
                    ? reference.answer(part, test.settings())
                    : tools.data(answer)));
      }
    } catch (BadData e) {
      return Optional.empty();
    }
    return Optional.of(new Probe(test.name(), test.settings(), parts));
  }

  long size() {
    return parts.stream().mapToLong(part -> part.input().size()).sum();
  }

  boolean isSmall() {
    return size() <= SMALL_BYTES;
  }

  /** That of a new input. */
  Data input() {
    return parts.get(0).input();
  }

  Data answer() {
    return parts.get(0).answer();
  }
}
