package dev.assay.cli;

import static java.util.stream.Collectors.joining;

import dev.assay.model.AssayException;
import dev.assay.model.Problem;
import dev.assay.testdata.Answering;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Write missing answers from the reference solver, and show what would change in the"
            + " others.")
final class AnswersCommand extends TestDataCommand {
  @Parameters(
      paramLabel = "PROBLEM",
      description =
          "A name under input/, or a path (default: all under input/ that have a solver).")
  List<String> problems = List.of();

  @Option(
      names = {"--rewrite", "--force"},
      description = "Also replace the answers that differ.")
  boolean rewrite;

  @Override
  List<String> problems() {
    return problems;
  }

  @Override
  boolean overwrites() {
    return rewrite;
  }

  @Override
  int execute(Session session) throws IOException {
    List<Answering.Answered> all = new ArrayList<>();
    for (Problem problem : session.catalog().problems()) {
      requireOutsideZip(session, problem.folder());
      Answering answering;
      try {
        answering = new Answering(session.workshop(problem), session.drafts());
      } catch (AssayException e) {
        if (session.catalog().problems().size() == 1 || e.isGraderFault()) {
          throw e;
        }
        session.terminal().say("passed over: " + e.getMessage());
        continue;
      }
      all.addAll(session.each(problem.tests(), test -> answering.answer(test, rewrite)).toList());
    }
    require(!all.isEmpty(), "there are no test files with a solver to answer them");
    session.drafts().publish();
    all.forEach(answered -> answered.lines().forEach(session.terminal()::print));
    ToLongFunction<Answering.State> count =
        state -> all.stream().filter(answered -> answered.state() == state).count();
    long differing = count.applyAsLong(Answering.State.DIFFERS);
    session
        .terminal()
        .print(
            Arrays.stream(Answering.State.values())
                .filter(state -> count.applyAsLong(state) > 0)
                .map(
                    state -> count.applyAsLong(state) + " " + state.name().toLowerCase(Locale.ROOT))
                .collect(
                    joining(
                        ", ",
                        "Answers: ",
                        differing > 0 ? "; --rewrite replaces what differs" : "")));
    return differing + count.applyAsLong(Answering.State.FAILED) > 0
        ? ExitStatus.CHECK_FAILED
        : ExitStatus.OK;
  }
}
