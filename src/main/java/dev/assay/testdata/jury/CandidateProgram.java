package dev.assay.testdata.jury;

import dev.assay.io.Folders;
import dev.assay.io.Lazy;
import dev.assay.judge.LoadedSubmission;
import dev.assay.model.problem.Submission;
import dev.assay.model.run.AuditResult;
import dev.assay.model.task.Task;
import dev.assay.testdata.ProblemTools;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.IOPredicate;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** A program that may be right or wrong, and its results so far. Any thread may use it. */
public final class CandidateProgram {
  public final String name;
  public final Submission submission;

  /** Null, as is the mutation, for a program as it was written. */
  public final @Nullable CandidateProgram original;

  public final AuditResult.@Nullable Mutation mutation;

  /** By the keys of the tests. */
  final Map<String, ProgramRuns.Result> results = new ConcurrentHashMap<>();

  /** Empty until it has had its turn. */
  volatile Optional<Boolean> builds = Optional.empty();

  private final Lazy<Variant> variant;

  /**
   * What is run for it.
   *
   * @param variables entries of the form NAME=value, which may switch a mutation on
   * @param differsOn false for a test on which it is known to do just what its original does
   */
  public record Variant(
      LoadedSubmission program, List<String> variables, IOPredicate<TestInput> differsOn) {
    public Variant(LoadedSubmission program) {
      this(program, List.of(), IOPredicate.alwaysTrue());
    }
  }

  private CandidateProgram(
      String name,
      Submission submission,
      @Nullable CandidateProgram original,
      AuditResult.@Nullable Mutation mutation,
      IOSupplier<Variant> variant) {
    this.name = name;
    this.submission = submission;
    this.original = original;
    this.mutation = mutation;
    this.variant = new Lazy<>(variant.asSupplier());
  }

  public static CandidateProgram of(ProblemTools tools, Submission submission) {
    String name =
        submission.author().role() == Submission.Role.REFERENCE
                && submission.code() instanceof Submission.Source source
            ? Folders.name(source.program().path())
            : submission.name();
    return new CandidateProgram(
        name, submission, null, null, () -> new Variant(tools.grader().load(submission)));
  }

  public CandidateProgram mutant(AuditResult.Mutation change, IOSupplier<Variant> changed) {
    return new CandidateProgram(name, submission, this, change, changed);
  }

  /** This program, built or started in another way. */
  public CandidateProgram builtAs(Task.Build build, List<String> variables) {
    return new CandidateProgram(
        name,
        submission,
        null,
        null,
        () -> new Variant(program().mutant(build), variables, IOPredicate.alwaysTrue()));
  }

  Variant variant() {
    return variant.get();
  }

  public LoadedSubmission program() {
    return variant.get().program();
  }

  public boolean isBuilt() {
    return builds.orElse(false);
  }

  public boolean isKnownNotToBuild() {
    return !builds.orElse(true);
  }

  public Optional<ProgramRuns.Result> resultOn(TestInput test) {
    return Optional.ofNullable(results.get(test.key()));
  }

  public boolean isKnownToFail(TestInput test) {
    return resultOn(test).filter(ProgramRuns.Result::fails).isPresent();
  }

  boolean isKnownToDissent(TestInput test) {
    return resultOn(test).filter(ProgramRuns.Result::dissents).isPresent();
  }

  public boolean isKnownToPass(TestInput test) {
    return resultOn(test).filter(ProgramRuns.Result::passes).isPresent();
  }
}
