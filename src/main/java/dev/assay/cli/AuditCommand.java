package dev.assay.cli;

import static dev.assay.io.AssayException.require;

import dev.assay.intake.files.Settings;
import dev.assay.io.AssayException;
import dev.assay.io.AtomicFiles;
import dev.assay.io.Folders;
import dev.assay.io.Texts;
import dev.assay.job.AuditJob;
import dev.assay.judge.LocalMachine;
import dev.assay.model.problem.Problem;
import dev.assay.model.run.AuditResult;
import dev.assay.model.run.CsvStyle;
import dev.assay.report.AuditReport;
import dev.assay.report.terminal.AuditSummary;
import dev.assay.report.terminal.ProgressDisplay;
import dev.assay.report.terminal.Terminal;
import dev.assay.testdata.ProblemTools;
import dev.assay.testdata.ReferenceSolver;
import jakarta.jms.Session;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Find faults in a problem's tests, accepted programs and checker, and write the missing"
            + " tests. Exits 1 for a proven fault.",
    footer = {
      "",
      "Examples:",
      "  assay audit sum",
      "  assay audit contest/trees --seconds 300 --out found"
    })
final class AuditCommand extends TestDataCommand {

  @Parameters(
      paramLabel = "PROBLEM",
      description =
          "Problems or contests with tests, and a solver or an accepted program (default: all).")
  List<String> problems = new ArrayList<>();

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "How long each problem may take (default: 60).")
  double seconds = 60;

  @Option(names = "--seed", paramLabel = "N", description = "The seed (default: 1).")
  long seed = 1;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the new tests and the reports go (default: reports/audit/PROBLEM).")
  @Nullable Path out;

  @Option(names = "--add", description = "Also put the new tests among the problem's own.")
  boolean add;

  @Mixin GradingOptions grading;

  @Mixin CsvOptions csv;

  @Override
  int execute(Terminal terminal) throws IOException {
    require(
        seconds > 0 && seconds <= Settings.MAX_SECONDS,
        "--seconds must be above 0, and at most " + Settings.MAX_SECONDS);
    require(
        out == null || !Files.exists(out) || Files.isDirectory(out),
        "--out: " + out + " is not a folder");
    return inSession(terminal, problems, true);
  }

  @Override
  int execute(Session session) throws IOException {
    List<Problem> all = session.catalog().problems();
    int status = ExitStatus.OK;
    List<String> conclusions = new ArrayList<>();
    session.printWarnings();
    for (Problem problem : all) {
      Terminal terminal = session.terminal();
      // Work that outlasts one problem's time ends with its machine.
      try (LocalMachine own = grader(all, session.temp()).showing(session.machine().progress());
          Closeable onStop = terminal.stopSignal().onRequest(own::cancel)) {
        status =
            Math.max(
                status,
                audit(
                    session,
                    new ProblemTools(
                        problem.withOptions(grading.read()), false, own, terminal.stopSignal()),
                    conclusions));
      } catch (AssayException e) {
        if (all.size() == 1 || terminal.stopSignal().isRequested()) {
          throw e;
        }
        terminal.say(problem.name() + " is not audited: " + e.getMessage());
        status =
            Math.max(status, e.isGraderFault() ? ExitStatus.GRADER_FAULT : ExitStatus.CANNOT_START);
      }
    }
    if (conclusions.size() > 1) {
      session.print("\nIn all:");
      conclusions.forEach(session.terminal()::printItem);
    }
    return status;
  }

  private int audit(Session session, ProblemTools tools, List<String> conclusions)
      throws IOException {
    Problem problem = tools.problem();
    if (session.catalog().problems().size() > 1) {
      session.terminal().say("auditing " + problem.name());
    }
    Path usual = workspace().reports().resolve("audit").resolve(problem.name());
    Path given =
        out == null
            ? usual
            : absolute(out).resolve(session.catalog().problems().size() > 1 ? problem.name() : "");
    // Tests that go into the problem are its own, and the reports stay out of it.
    boolean within = out != null && isWithin(given, problem.folder());
    Path folder = within ? usual : given;
    Optional<Path> own =
        within
            ? Optional.of(given)
            : add ? Optional.of(tools.generatedFolder(null)) : Optional.empty();
    own.ifPresent(target -> requireOutsideZip(session, target));
    // Timing the accepted programs may take longer than the audit, and is done once for all
    // commands.
    ReferenceSolver.ranked(tools);
    tools.grader().timeLimit();
    AuditResult result =
        new AuditJob(within ? tools.forTestsIn(given) : tools, seed, seconds)
            .run(new ProgressDisplay(session.terminal(), false));
    tools.machine().cancel();
    try (AtomicFiles drafts = new AtomicFiles(true)) {
      List<Path> inputs = new ArrayList<>();
      for (AuditResult.NewTest test :
          own.isPresent() ? result.confirmedTests() : List.<AuditResult.NewTest>of()) {
        Path added = own.orElseThrow().resolve(test.name() + ".in");
        drafts.add(tools.answerPath(added), test.answer());
        drafts.add(added, test.input());
        inputs.add(added);
      }
      tools.addToGeneratorsYaml(inputs, drafts);
      new AuditReport(result, folder, drafts, csv.or(CsvStyle.PLAIN)).write();
      drafts.publish();
    }
    new AuditSummary(session.terminal(), result).print();
    conclusions.add(
        problem.name()
            + (result.unfinished().isEmpty() ? ": " : " (not complete): ")
            + result.conclusion());
    session.print(
        "Wrote "
            + Texts.count(result.confirmedTests().size(), "new test")
            + " to "
            + Folders.shown(folder)
            + own.map(target -> " and " + Folders.shown(target)).orElse("")
            + "; see "
            + Folders.shown(folder.resolve("audit.html"))
            + (own.isPresent() || result.confirmedTests().isEmpty()
                ? ""
                : ". With --add, new tests also go among the problem's own"));
    return result.faults() > 0
        ? ExitStatus.CHECK_FAILED
        : result.inputs() > 0 ? ExitStatus.OK : ExitStatus.CANNOT_START;
  }

  private static boolean isWithin(Path path, Path folder) throws IOException {
    return path.startsWith(folder)
        || (Files.exists(path) && path.toRealPath().startsWith(folder.toRealPath()));
  }
}
