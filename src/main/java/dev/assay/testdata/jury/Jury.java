package dev.assay.testdata.jury;

import static java.util.Objects.requireNonNull;

import dev.assay.grammar.Grammar;
import dev.assay.io.AssayException;
import dev.assay.io.Data;
import dev.assay.io.Fingerprint;
import dev.assay.io.Lazy;
import dev.assay.judge.LoadedSubmission;
import dev.assay.language.Lexer;
import dev.assay.language.SanitizerCommands;
import dev.assay.model.Verdict;
import dev.assay.model.problem.Submission;
import dev.assay.model.problem.TestSettings;
import dev.assay.model.task.Content;
import dev.assay.model.task.Program;
import dev.assay.model.task.Sanitizer;
import dev.assay.model.task.Task;
import dev.assay.testdata.BadData;
import dev.assay.testdata.FailureFinder;
import dev.assay.testdata.ProblemGrammars;
import dev.assay.testdata.ProblemTools;
import dev.assay.testdata.ReferenceSolver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * The programs that are taken to be right. They answer new inputs, and vote on them.
 *
 * <p>Where an input is known to be valid, the vote is about its answer, and a member that loses it
 * is wrong. Otherwise the vote is about the input: right programs agree on what is valid, so a
 * split is a sign that it is not. Any thread may use a jury.
 */
public final class Jury {
  /** More contestants than this add time and little evidence. */
  private static final int MOST_SEATED = 8;

  private static final int MOST_TRIED_FOR_A_SEAT = 48;
  private static final int MOST_TIME_OUTS = 3;

  private final ProblemTools tools;
  private final Ledger ledger;
  private final ProgramRuns runs;
  private final Lazy<StoredTests> tests;
  private final Lazy<Habits> habits;
  private final Lazy<Optional<CandidateProgram>> sanitized =
      new Lazy<>(() -> Uncheck.get(this::sanitizedReference));
  private final List<CandidateProgram> members;
  private final List<CandidateProgram> contestants;
  private final Set<CandidateProgram> provenWrong = ConcurrentHashMap.newKeySet();

  /** The members that have given another answer to a valid input, or crashed on one. */
  private final Set<CandidateProgram> dissenting = ConcurrentHashMap.newKeySet();

  /** The sizes of the small inputs on which each voter has run out of time. */
  private final Map<CandidateProgram, Queue<Long>> timeOuts = new ConcurrentHashMap<>();

  private final Set<String> uncheckedRules = new ConcurrentSkipListSet<>();
  private final Map<CandidateProgram, String> shapes = new ConcurrentHashMap<>();
  private final Map<TestSettings, String> validatorKeys = new ConcurrentHashMap<>();

  /**
   * Builds the validators and the first of the members that can be built, which is the reference.
   */
  private Jury(
      ProblemTools tools, List<Submission> right, @Nullable Submission accused, Ledger ledger)
      throws IOException {
    this.tools = tools;
    this.ledger = ledger;
    List<Submission> all = new ArrayList<>(right);
    tools.buildAhead(all.get(0));
    tools.validator().build();
    while (all.size() > 1 && all.get(0).isFiledAsRight() && !tools.builds(all.get(0))) {
      all.remove(0);
    }
    tools.ready(all.get(0));
    // A built-in solver needs no peers, so a program that differs from it is simply wrong.
    boolean builtIn = all.get(0).code() instanceof Submission.Solver;
    members =
        all.stream()
            .limit(builtIn ? 1 : all.size())
            .map(one -> CandidateProgram.of(tools, one))
            .toList();
    contestants =
        tools.problem().submissions().stream()
            .filter(
                one ->
                    one.author().isContestant()
                        && one.code() instanceof Submission.Source
                        && !one.equals(accused)
                        && !right.contains(one))
            .map(one -> CandidateProgram.of(tools, one))
            .toList();
    runs = new ProgramRuns(tools, new FailureFinder(tools, all.get(0)), ledger);
    tests = new Lazy<>(() -> Uncheck.get(() -> new StoredTests(tools, runs)));
    habits = new Lazy<>(() -> Uncheck.get(() -> new Habits(layout(), tests().all())));
  }

  /** A grammar that reads every input which may be valid. */
  private Grammar layout() throws IOException {
    ProblemGrammars grammars = tools.grammars();
    if (!grammars.declared().isEmpty()) {
      return grammars.declared().get(0);
    }
    return knowsValidity() ? grammars.inferred().loose() : grammars.inferred().small();
  }

  public static Jury of(ProblemTools tools, Ledger ledger) throws IOException {
    return new Jury(tools, ReferenceSolver.ranked(tools), null, ledger);
  }

  /**
   * One for a program, which does not sit on it unless it is alone. {@code reference} goes before
   * the problem's own.
   */
  public static Jury against(ProblemTools tools, Submission accused, Optional<Submission> reference)
      throws IOException {
    List<Submission> own =
        reference.isPresent() && !ReferenceSolver.exists(tools)
            ? List.of()
            : ReferenceSolver.ranked(tools);
    List<Submission> others =
        Stream.concat(reference.stream(), own.stream().filter(one -> !one.equals(accused)))
            .distinct()
            .toList();
    Jury jury = new Jury(tools, others.isEmpty() ? own : others, accused, Ledger.NONE);
    if (reference.isPresent() && !jury.tests().arePassedBy(jury.members.get(0))) {
      CandidateProgram given = jury.members.get(0);
      for (TestInput test : jury.tests().all()) {
        AssayException.require(
            !given.isKnownToDissent(test),
            "--reference "
                + given.name
                + " fails the test "
                + test.name()
                + ", so it cannot say what is right; 'assay try' shows how");
      }
    }
    return jury;
  }

  public ProblemTools tools() {
    return tools;
  }

  public ProgramRuns runs() {
    return runs;
  }

  public Ledger ledger() {
    return ledger;
  }

  public StoredTests tests() {
    return tests.get();
  }

  /** The reference and the accepted programs, the quickest first. */
  public List<CandidateProgram> members() {
    return members;
  }

  public List<CandidateProgram> contestants() {
    return contestants;
  }

  /** Whether the problem says which inputs are valid. */
  public boolean knowsValidity() {
    return tools.validator().isDeclared() || isBuiltIn();
  }

  /** Whether the reference is a built-in solver. */
  public boolean isBuiltIn() {
    return members.get(0).submission.code() instanceof Submission.Solver;
  }

  /** Runs the tests on contestants' programs until enough that pass them all are found. */
  public void seatContestants() throws IOException {
    int most = Math.min(contestants.size(), MOST_TRIED_FOR_A_SEAT);
    for (int from = 0; from < most && seated().size() < MOST_SEATED; from += MOST_SEATED) {
      tools
          .machine()
          .pool()
          .share(
              contestants.subList(from, Math.min(most, from + MOST_SEATED)), tests()::arePassedBy);
    }
  }

  private List<CandidateProgram> seated() {
    Set<String> taken = new HashSet<>();
    return contestants.stream()
        .filter(
            one ->
                !provenWrong.contains(one)
                    && one.isBuilt()
                    && tests().areKnownToBePassedBy(one)
                    && taken.add(shape(one)))
        .limit(MOST_SEATED)
        .toList();
  }

  /** Whether any vote could confirm an input. */
  public boolean hasSecondOpinion() {
    return independent(Stream.concat(members.stream(), seated().stream()).toList()) > 1;
  }

  /**
   * Takes the vote from a program that has failed on a confirmed input. It gives no more answers.
   */
  public void dismiss(CandidateProgram program) {
    provenWrong.add(program);
  }

  public boolean isDismissed(@Nullable CandidateProgram program) {
    return program != null && provenWrong.contains(program);
  }

  private boolean mayVote(CandidateProgram program) throws IOException {
    return !provenWrong.contains(program)
        && (program.equals(members.get(0)) || tests().areQuickOnesPassedBy(program));
  }

  /** The members that answer new inputs, in order. */
  public Stream<CandidateProgram> answerers() {
    return members.stream().filter(one -> Uncheck.apply(this::mayVote, one));
  }

  /** The first member that answers new inputs. */
  public ReferenceSolver solver() {
    return new ReferenceSolver(tools, answerer().submission);
  }

  private CandidateProgram answerer() {
    return answerers().findFirst().orElse(members.get(0));
  }

  /**
   * Throws {@link BadData} if the validators reject an input, or it is unlike the tests: in any way
   * if there are no validators, and else by a firm rule.
   */
  public void validate(Data input, TestSettings settings, boolean isKnownValid) throws IOException {
    if (!knowsValidity() && !isKnownValid && !habits.get().areKeptBy(input)) {
      throw new BadData(Ruling.Doubt.UNUSUAL.text);
    }
    String validators =
        validatorKeys.computeIfAbsent(
            settings, unused -> Uncheck.apply(tools.validator()::fingerprint, settings));
    ledger.recallData(
        () -> {
          tools.validator().validate(input, settings);
          return Data.EMPTY;
        },
        "valid",
        validators,
        tools.problem().format(),
        Content.of(input));
    // A large input is slow to read, so small ones must have shown the need.
    if (tools.validator().isDeclared()
        && !isKnownValid
        && !tests().all().isEmpty()
        && (input.size() <= TestInput.SMALL_BYTES || !uncheckedRules.isEmpty())) {
      Set<String> broken = habits.get().firmRulesBrokenBy(input);
      if (!broken.isEmpty()) {
        uncheckedRules.addAll(broken);
        throw new BadData(Ruling.Doubt.UNUSUAL.text);
      }
    }
  }

  /** Names the firm rules of the tests that the validators were seen not to check. */
  public List<String> remarks() {
    return uncheckedRules.isEmpty()
        ? List.of()
        : List.of(
            "The validators do not check what holds in all small tests: "
                + String.join("; ", uncheckedRules)
                + ". New inputs keep to that. Add it to a validator, or add a small test that"
                + " breaks it.");
  }

  /** An input with the answer of the first member; {@link BadData} if it gives none. */
  public TestInput answer(Data input, TestSettings settings, boolean isKnownValid, int cpuMillis)
      throws IOException {
    return answer(answerer(), input, settings, isKnownValid, cpuMillis);
  }

  public TestInput answer(
      CandidateProgram author,
      Data input,
      TestSettings settings,
      boolean isKnownValid,
      int cpuMillis)
      throws IOException {
    Data answer =
        ledger.recallData(
            () ->
                new ReferenceSolver(tools, author.submission)
                    .answerMadeUp(input, settings, cpuMillis),
            "answer",
            runs.key(author),
            tools.grader().setup(settings, false),
            Content.of(input));
    TestInput test =
        TestInput.of(
            tools,
            tools.grader().prepare(input, answer, settings),
            author,
            isKnownValid || knowsValidity());
    if (!test.isKnownValid() && !habits.get().areKeptByAnswer(answer)) {
      throw new BadData("the answer is of a kind that no test has");
    }
    return test;
  }

  private TestInput answerAgain(CandidateProgram author, TestInput test) throws IOException {
    return answer(
        author,
        test.input(),
        test.settings(),
        test.isKnownValid(),
        test.settings().timeLimitOr(tools.grader().timeLimit().millis()));
  }

  /**
   * Votes on a new input.
   *
   * @param accused a program that fails on it. Without one the input is to become a test, and then
   *     no right program may fail it.
   */
  public Ruling rule(TestInput given, @Nullable CandidateProgram accused) throws IOException {
    try {
      TestInput test = isDismissed(given.author()) ? answerAgain(answerer(), given) : given;
      CandidateProgram author = requireNonNull(test.author());
      if (isBuiltIn()) {
        return new Ruling(test, Ruling.Doubt.NONE, List.of());
      } else if (!runs.run(author, test).passes()
          || (accused != null && test.isSmall() && !runs.rerun(author, test).passes())) {
        return new Ruling(test, Ruling.Doubt.UNSTEADY, List.of());
      }
      List<CandidateProgram> failing = failingMembers(test);
      List<CandidateProgram> refusing =
          failing.stream().filter(one -> one.resultOn(test).orElseThrow().isRefusal()).toList();
      if (!refusing.isEmpty()) {
        return new Ruling(test, Ruling.Doubt.REFUSED, refusing);
      } else if (!failing.isEmpty() && !habits.get().isOrderKeptBy(test.input())) {
        return new Ruling(test, Ruling.Doubt.TIE, failing.subList(0, 1));
      }
      Poll poll = poll(test, author, accused != null && test.isSmall());
      return test.isKnownValid()
          ? ruleOnAnswer(poll)
          : new Ruling(test, doubtOfValidity(poll, accused), membersAmong(poll.against()));
    } catch (BadData e) {
      return new Ruling(given, Ruling.Doubt.UNSTEADY, List.of());
    }
  }

  /**
   * The members that crash or give another answer on an input that is known to be valid. Those that
   * are wrong elsewhere are asked too, as they may be the ones that notice an input to be invalid.
   * A large input goes only to those that have dissented before.
   */
  public List<CandidateProgram> failingMembers(TestInput test) throws IOException {
    List<CandidateProgram> failing = new ArrayList<>();
    for (CandidateProgram member :
        test.isKnownValid() && members.size() > 1 ? members : List.<CandidateProgram>of()) {
      boolean isAsked =
          test.isSmall() || dissenting.contains(member) || member.resultOn(test).isPresent();
      if (isAsked && tests().areQuickOnesPassedBy(member)) {
        collectVote(member, test);
        if (member.isKnownToDissent(test)) {
          dissenting.add(member);
          failing.add(member);
        }
      }
    }
    return failing;
  }

  /** Whether a member is known to be among {@link #failingMembers}. */
  public boolean isDisputed(TestInput test) {
    return dissenting.stream().anyMatch(member -> member.isKnownToDissent(test));
  }

  private record Poll(
      TestInput test, List<CandidateProgram> with, List<CandidateProgram> against) {}

  /**
   * On a valid input one second opinion is enough, unless all are wanted or a member is known to
   * differ. A member that is too slow for the tests still knows the answers to small inputs.
   */
  private Poll poll(TestInput test, CandidateProgram author, boolean wantsAll) throws IOException {
    Poll poll = new Poll(test, new ArrayList<>(List.of(author)), new ArrayList<>());
    for (CandidateProgram member : members) {
      if (!member.equals(author) && mayVote(member)) {
        ask(member, poll);
        if (!wantsAll && !isInDoubt(poll) && (independent(poll.with()) > 1 || !test.isSmall())) {
          return poll;
        }
      }
    }
    if (test.isSmall() && (wantsAll || isInDoubt(poll))) {
      for (CandidateProgram member : members) {
        if (!isDismissed(member) && tests().haveCaughtOnlyAsSlow(member)) {
          ask(member, poll);
        }
      }
    }
    if (isInDoubt(poll)) {
      for (CandidateProgram contestant : seated()) {
        ask(contestant, poll);
      }
    }
    return poll;
  }

  private boolean isInDoubt(Poll poll) {
    return !poll.test().isKnownValid() || !poll.against().isEmpty() || isContested(poll.test());
  }

  private void ask(CandidateProgram voter, Poll poll) throws IOException {
    if (poll.with().contains(voter) || poll.against().contains(voter)) {
      return;
    }
    collectVote(voter, poll.test());
    if (voter.isKnownToPass(poll.test())) {
      poll.with().add(voter);
    } else if (voter.isKnownToDissent(poll.test())) {
      poll.against().add(voter);
    }
  }

  /**
   * A program that has hung on some inputs abstains on larger ones, or it would take all the time.
   */
  private void collectVote(CandidateProgram voter, TestInput test) throws IOException {
    Queue<Long> sizes = timeOuts.computeIfAbsent(voter, unused -> new ConcurrentLinkedQueue<>());
    if (voter.resultOn(test).isEmpty()
        && sizes.stream().filter(size -> size <= test.size()).count() < MOST_TIME_OUTS
        && runs.run(voter, test).verdict() == Verdict.TLE
        && test.isSmall()) {
      sizes.add(test.size());
    }
  }

  /** Whether a member in good standing is known to give another answer. */
  public boolean isContested(TestInput test) {
    return members.stream()
        .anyMatch(member -> !provenWrong.contains(member) && member.isKnownToDissent(test));
  }

  /**
   * An answer needs twice the votes of all others together. Programs that split more evenly are a
   * sign that the validator has accepted what the statement forbids.
   */
  private Ruling ruleOnAnswer(Poll poll) throws IOException {
    List<CandidateProgram> dissenters = membersAmong(poll.against());
    List<CandidateProgram> rivals = answering(dissenters, poll.test());
    Poll best = poll;
    Set<CandidateProgram> heard = new HashSet<>();
    for (CandidateProgram rival : rivals) {
      if (heard.add(rival)) {
        Poll other = poll(answerAgain(rival, poll.test()), rival, true);
        heard.addAll(other.with());
        if (independent(other.with()) > independent(best.with())
            && runs.run(rival, other.test()).passes()) {
          best = other;
        }
      }
    }
    boolean isSplit = !rivals.isEmpty() && independent(best.with()) < 2 * opposition(best);
    // An answer that the reference reached outside its arrays outvotes nobody.
    boolean isLuck =
        !dissenters.isEmpty() && best.with().contains(members.get(0)) && isUndefinedOn(best.test());
    return isSplit || isLuck
        ? new Ruling(poll.test(), Ruling.Doubt.SPLIT, dissenters)
        : new Ruling(best.test(), Ruling.Doubt.NONE, membersAmong(best.against()));
  }

  /** A program that crashes on a valid input is wrong whatever the answer is. */
  private static List<CandidateProgram> answering(List<CandidateProgram> programs, TestInput test) {
    return programs.stream()
        .filter(one -> one.resultOn(test).orElseThrow().verdict() != Verdict.RTE)
        .toList();
  }

  /**
   * Members that are wrong elsewhere count against an answer. Otherwise, proving one wrong could
   * make a majority against another on an input that splits them all.
   */
  private int opposition(Poll poll) throws IOException {
    List<CandidateProgram> against = new ArrayList<>(poll.against());
    for (CandidateProgram member : members) {
      if (isDismissed(member)
          && poll.test().isSmall()
          && runs.run(member, poll.test()).dissents()) {
        against.add(member);
      }
    }
    return independent(answering(against, poll.test()));
  }

  private Ruling.Doubt doubtOfValidity(Poll poll, @Nullable CandidateProgram accused)
      throws IOException {
    if (isUndefinedOn(poll.test())) {
      return Ruling.Doubt.UNDEFINED;
    }
    List<CandidateProgram> against = new ArrayList<>(poll.against());
    boolean accusesReal = accused != null && accused.original == null;
    if (accused != null && accusesReal) {
      against.add(accused);
    }
    int with = independent(poll.with());
    if (!membersAmong(against).isEmpty()
        || (!against.isEmpty()
            && (!accusesReal || (with > 1 && with < 2 * independent(against))))) {
      return Ruling.Doubt.SPLIT;
    }
    return with > 1 ? Ruling.Doubt.NONE : Ruling.Doubt.UNCONFIRMED;
  }

  private boolean isUndefinedOn(TestInput test) throws IOException {
    Optional<CandidateProgram> checked = sanitized.get();
    return checked.isPresent() && runs.run(checked.get(), test).verdict() == Verdict.RTE;
  }

  /**
   * An invalid input often takes a program outside its arrays. That tells nothing if a test does so
   * too.
   */
  private Optional<CandidateProgram> sanitizedReference() throws IOException {
    Task.Build build = members.get(0).program().build();
    if (build == null
        || !SanitizerCommands.applyTo(build.program())
        || !build.sanitizers().isEmpty()) {
      return Optional.empty();
    }
    CandidateProgram checked =
        members.get(0).builtAs(build.withSanitizers(List.of(Sanitizer.ADDRESS)), List.of());
    return tests().areQuickOnesPassedBy(checked) ? Optional.of(checked) : Optional.empty();
  }

  private List<CandidateProgram> membersAmong(List<CandidateProgram> programs) {
    return programs.stream().filter(members::contains).distinct().toList();
  }

  /** Copies of a program have one vote between them. */
  private int independent(List<CandidateProgram> programs) {
    return (int) programs.stream().map(this::shape).distinct().count();
  }

  private String shape(CandidateProgram program) {
    return shapes.computeIfAbsent(
        program, unused -> Uncheck.apply(this::tokensWithoutNames, program.program()));
  }

  private String tokensWithoutNames(LoadedSubmission program) throws IOException {
    Task.Build build = program.build();
    List<String> tokens = new ArrayList<>();
    for (Program.File file : build == null ? List.<Program.File>of() : build.program().files()) {
      Map<String, Integer> names = new HashMap<>();
      for (Lexer.Token token :
          Lexer.tokens(
              tools.data(file.content()).excerpt(1 << 16), file.name().matches(".*\\.(py|sh)"))) {
        if (token.kind() != Lexer.Kind.COMMENT) {
          tokens.add(
              token.kind() == Lexer.Kind.WORD
                  ? "#" + names.computeIfAbsent(token.text(), name -> names.size())
                  : token.text());
        }
      }
    }
    return Fingerprint.of(tokens);
  }
}
