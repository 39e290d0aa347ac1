package dev.assay.format.grammar.infer;

import static java.util.Comparator.comparingLong;

import dev.assay.format.grammar.Grammar;
import dev.assay.io.Data;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Searches for layouts on a few tests, and takes the first that all tests agree with. */
final class Inferrer {
  private static final int FIRST_SAMPLES = 40;
  private static final long FIRST_SAMPLE_BYTES = 200_000;
  private static final long MOST_SAMPLE_BYTES = 24_000_000;
  private static final int MOST_ATTEMPTS = 24;
  private static final long SEARCH_STEPS = 6_000_000;

  /** The survey is right by construction; running the grammar on so much is a second guard. */
  private static final long CHECKED_BYTES = 50_000;

  /** The smallest first, so that a wrong layout fails soon. */
  private final List<Data> tests;

  private final SortedMap<Integer, Sample> samples = new TreeMap<>();
  private long sampleBytes;

  Inferrer(List<Data> tests) {
    this.tests = tests.stream().sorted(comparingLong(Data::size)).toList();
  }

  Inference infer() throws IOException {
    takeFirstSamples();
    long steps = 2 * SEARCH_STEPS;
    LayoutSearch search = null;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && !samples.isEmpty(); attempt++) {
      if (search == null) {
        search = new LayoutSearch(List.copyOf(samples.values()), Math.min(steps, SEARCH_STEPS));
      }
      steps -= search.stepsLeft();
      List<Layout> layouts = search.next();
      steps += search.stepsLeft();
      if (layouts.isEmpty()) {
        break;
      }
      Survey survey = new Survey(mostTelling(layouts));
      int misfit = firstMisfit(survey);
      if (misfit == tests.size()) {
        Inference inference = written(survey);
        if (isConfirmed(inference, survey)) {
          return inference;
        }
      } else if (addSample(misfit)) {
        search = null;
      }
    }
    Survey survey = new Survey(Layout.FREE_LINES);
    firstMisfit(survey);
    return written(survey);
  }

  private void takeFirstSamples() throws IOException {
    int small = 0;
    for (long bytes = 0; small < tests.size() && bytes <= FIRST_SAMPLE_BYTES; small++) {
      bytes += small + 1 < tests.size() ? tests.get(small + 1).size() : 0;
    }
    int count = Math.min(small, FIRST_SAMPLES);
    for (int i = 0; i < count; i++) {
      addSample((int) ((long) i * small / count));
    }
  }

  private boolean addSample(int number) throws IOException {
    Data test = tests.get(number);
    if (samples.containsKey(number) || sampleBytes + test.size() > MOST_SAMPLE_BYTES) {
      return false;
    }
    sampleBytes += test.size();
    samples.put(number, new Sample(test.head((int) test.size())));
    return true;
  }

  /** Of layouts that are about as simple, the first under which the most holds. */
  private Layout mostTelling(List<Layout> layouts) throws IOException {
    Layout best = layouts.get(0);
    int mostFacts = -1;
    for (Layout layout : layouts.size() == 1 ? List.<Layout>of() : layouts) {
      int facts = factsUnder(layout);
      if (facts > mostFacts) {
        best = layout;
        mostFacts = facts;
      }
    }
    return best;
  }

  private int factsUnder(Layout layout) throws IOException {
    Survey survey = new Survey(layout);
    for (int number : samples.keySet()) {
      if (!survey.read(tests.get(number))) {
        return -1;
      }
    }
    return GrammarWriter.write(survey, Fit.SEEN).facts;
  }

  /** The number of the first test that does not fit, or else how many there are. */
  private int firstMisfit(Survey survey) throws IOException {
    int number = 0;
    while (number < tests.size() && survey.read(tests.get(number))) {
      number++;
    }
    return number;
  }

  private static Inference written(Survey survey) {
    Script seen = GrammarWriter.write(survey, Fit.SEEN);
    return new Inference(
        seen.text(),
        parsed(seen),
        parsed(GrammarWriter.write(survey, Fit.SMALL)),
        parsed(GrammarWriter.write(survey, Fit.LOOSE)),
        survey.isStructured(),
        seen.unexplained());
  }

  private static Grammar parsed(Script script) {
    return Grammar.parse("the inferred grammar", script.text());
  }

  private boolean isConfirmed(Inference inference, Survey survey) throws IOException {
    // A grammar tells a sentinel by its start alone, which the survey does not vouch for.
    boolean checkAll =
        survey.all(LoopSurvey.class).stream()
            .anyMatch(loop -> loop.extent instanceof Part.Sentinel);
    long bytes = 0;
    for (Data test : tests) {
      bytes += test.size();
      if ((checkAll || bytes <= CHECKED_BYTES) && inference.seen().check(test).isPresent()) {
        return false;
      }
    }
    return true;
  }
}
