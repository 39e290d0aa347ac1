package dev.assay.judge;

import dev.assay.io.Texts;
import dev.assay.judge.review.NearMisses;
import dev.assay.language.Language;
import dev.assay.language.LoadedProgram;
import dev.assay.model.Verdict;
import dev.assay.model.problem.Submission;
import dev.assay.model.run.EntryChoice;
import dev.assay.model.run.Grade;
import dev.assay.model.run.Review;
import dev.assay.model.run.TestResult;
import dev.assay.model.run.Withheld;
import dev.assay.model.task.UnitFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a person should look at before a submission's grade counts. */
public record Reviewer(int number, LoadedSubmission loaded, Grade grade, List<TestResult> results) {
  private static final Pattern MISSING_FILE =
      Pattern.compile("FileNotFound|NoSuchFile|No such file or directory");

  /** What no compiler takes. Python 2's print is left out, as the author's Python may take it. */
  private static final Pattern SYNTAX_ERROR =
      Pattern.compile(
          "error: (expected |'[;)\\]]' expected|reached end of file|illegal start of"
              + " expression)|(Syntax|Indentation|Tab)Error: (?!Missing parentheses)");

  public List<Review> reviews() {
    List<Review> reviews = new ArrayList<>();
    LoadedProgram program = loaded.program();
    LoadedSubmission.Chosen choice = loaded.choice();
    if (program == null || choice == null) {
      if (loaded.isSkipped() && !loaded.submission().author().name().isEmpty()) {
        reviews.add(review(Review.Reason.NOT_RUN, grade.message()));
      }
      return reviews;
    }
    if (!choice.guess().isEmpty()) {
      reviews.add(
          review(Review.Reason.GUESSED_ENTRY, "ran " + loaded.entry() + ": " + choice.guess()));
    }
    if (grade.verdict().isRejection()) {
      if (!program.loss().isEmpty()) {
        reviews.add(review(Review.Reason.CHANGED_SOURCE, program.loss()));
      }
      missingLibrary(choice.candidate().language())
          .or(this::uncompiledTest)
          .or(this::doubtfulZero)
          .ifPresent(reviews::add);
    }
    if (isContestant()) {
      unitFailure(UnitFailure.READS_INPUT)
          .ifPresent(
              unused ->
                  reviews.add(
                      review(
                          Review.Reason.WAITED,
                          "it asks for input while it is imported; its functions were graded"
                              + " without that")));
      reviews.addAll(NearMisses.reviews(number, results));
      NearMisses.nearLimit(number, results).ifPresent(reviews::add);
    }
    return reviews;
  }

  /** Why a contestant's result may be down to a guess or to this machine, if it may. */
  public Optional<Withheld> doubt() {
    LoadedProgram program = loaded.program();
    LoadedSubmission.Chosen choice = loaded.choice();
    if (program == null || choice == null) {
      boolean somebodys = loaded.isSkipped() && loaded.submission().isHandIn();
      return somebodys ? withheld(Withheld.Reason.NOT_RUN, grade.message()) : Optional.empty();
    } else if (unitFailure(UnitFailure.CHANGED_HARNESS).isPresent()) {
      return withheld(
          Withheld.Reason.CHANGED_HARNESS, unitFailure(UnitFailure.CHANGED_HARNESS).orElseThrow());
    } else if (choice.doubt() == EntryChoice.Doubt.OTHER_PROGRAM
        || program.doubt() == EntryChoice.Doubt.OTHER_PROGRAM
        || (program.doubt() == EntryChoice.Doubt.IF_IT_PASSES && grade.testsPassed() > 0)) {
      return withheld(Withheld.Reason.UNKNOWN_PROGRAM, choice.guess());
    } else if (grade.isFull()) {
      return Optional.empty();
    } else if (choice.doubt() == EntryChoice.Doubt.IF_IT_FAILS
        || program.doubt() == EntryChoice.Doubt.IF_IT_FAILS
        || choice.candidate().ambiguous()) {
      return withheld(Withheld.Reason.UNKNOWN_PROGRAM, choice.guess());
    } else if (loaded.submission().hasUnreadArchive()) {
      return withheld(Withheld.Reason.UNREAD_FILES, loaded.submission().note());
    } else if (choice.doubt() == EntryChoice.Doubt.ENDLESS_BUILD) {
      return withheld(Withheld.Reason.ENDLESS_BUILD, Texts.firstLine(grade.message()));
    } else if (!program.lack().isEmpty()) {
      return withheld(Withheld.Reason.MISSING_TOOL, program.lack());
    } else if (!program.loss().isEmpty()) {
      return withheld(Withheld.Reason.CHANGED_SOURCE, program.loss());
    }
    return missingLibrary(choice.candidate().language())
        .map(review -> new Withheld(Withheld.Reason.MISSING_TOOL, review.message()))
        .or(this::narrowTimeOut)
        .or(this::flakyTest);
  }

  private Optional<Withheld> flakyTest() {
    return results.stream()
        .filter(TestResult::isFlaky)
        .map(result -> new Withheld(Withheld.Reason.FLAKY, result.test().file()))
        .findFirst();
  }

  private Optional<Withheld> narrowTimeOut() {
    return results.stream()
        .filter(result -> result.verdict() == Verdict.TLE && result.summary().closeToLimit())
        .map(result -> new Withheld(Withheld.Reason.NEAR_LIMIT, result.test().file()))
        .findFirst();
  }

  private static Optional<Withheld> withheld(Withheld.Reason reason, String detail) {
    return Optional.of(new Withheld(reason, detail));
  }

  private Review review(Review.Reason reason, String message) {
    return new Review(number, reason, message);
  }

  private Optional<Review> missingLibrary(Language language) {
    return Stream.concat(
            Stream.of(grade.message()),
            results.stream()
                .filter(TestResult::isFailedRun)
                .map(result -> result.summary().message()))
        .flatMap(String::lines)
        .filter(language::lacksLibrary)
        .findFirst()
        .map(line -> review(Review.Reason.MISSING_LIBRARY, line.strip()));
  }

  private boolean isContestant() {
    return loaded.submission().author().role() == Submission.Role.CONTESTANT;
  }

  /** A contestant who passes nothing, in a way that may be down to this machine. */
  private Optional<Review> doubtfulZero() {
    if (!isContestant() || grade.testsPassed() > 0) {
      return Optional.empty();
    }
    String message = Texts.cut(grade.message().replaceAll("\\s+", " "), 300);
    if (grade.verdict() == Verdict.CE && !startsWithSyntaxError()) {
      return Optional.of(review(Review.Reason.NOT_BUILT, message));
    }
    return grade.verdict() == Verdict.RTE && MISSING_FILE.matcher(grade.message()).find()
        ? Optional.of(
            review(Review.Reason.CRASHED, "it opens a file that is not there: " + message))
        : Optional.empty();
  }

  private boolean startsWithSyntaxError() {
    return grade
        .message()
        .lines()
        .filter(line -> line.contains("rror: "))
        .limit(1)
        .anyMatch(line -> SYNTAX_ERROR.matcher(line).find());
  }

  /** The test may be at fault as well as the submission, and no compiler can tell. */
  private Optional<Review> uncompiledTest() {
    return unitFailure(UnitFailure.UNCOMPILED)
        .map(message -> review(Review.Reason.NOT_BUILT, Texts.cut(message, 300)));
  }

  /** The message of the first unit test that has a kind of failure. */
  private Optional<String> unitFailure(UnitFailure kind) {
    return results.stream()
        .filter(result -> result.unitFailure() == kind)
        .map(result -> result.summary().message())
        .findFirst();
  }
}
