package dev.assay.cli;

import dev.assay.cases.CaseReader;
import dev.assay.cases.Cleaning;
import dev.assay.cases.FramingException;
import dev.assay.cases.RowCaseReader;
import dev.assay.model.AssayException;
import dev.assay.model.Bytes;
import dev.assay.model.Data;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.problems.BuiltInProblem;
import dev.assay.problems.BuiltIns;
import dev.assay.problems.InvalidCase;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = "Use a built-in solver as a filter.",
    footer = {"", "Example:", "  echo '3 ACBw BAB- CCBw' | assay solve slot-machine"})
final class SolveCommand extends AssayCommand {
  @Parameters(
      index = "0",
      paramLabel = "PROBLEM",
      description = "A built-in problem.",
      completionCandidates = Names.class)
  String problem;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "FILE",
      description = "The input (default: standard input).")
  Path file = Path.of("-");

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return BuiltIns.names().iterator();
    }
  }

  @Override
  int execute(Terminal terminal) throws IOException {
    BuiltInProblem builtIn = BuiltIns.named(problem);
    boolean piped = file.toString().equals("-");
    String name = piped ? "standard input" : file.toString();
    Path clean = Files.createTempFile("assay", ".in");
    clean.toFile().deleteOnExit();
    try {
      try (InputStream in = piped ? terminal.in() : open();
          OutputStream out = Files.newOutputStream(clean)) {
        Cleaning.TYPOGRAPHY.copy(in, out);
      }
      return solve(builtIn, Data.of(clean), name, terminal);
    } catch (FramingException e) {
      terminal.say(name + ": " + e.getMessage());
      return ExitStatus.CHECK_FAILED;
    } finally {
      Files.delete(clean);
    }
  }

  private InputStream open() {
    require(!Files.isDirectory(file), file + " is a folder");
    try {
      return Files.newInputStream(file);
    } catch (IOException e) {
      throw AssayException.usage("cannot read " + Texts.fileAndCause(e), e);
    }
  }

  /** An invalid case gets a line too, so that later answers keep their places. */
  private static int solve(BuiltInProblem builtIn, Data input, String name, Terminal terminal)
      throws IOException {
    BuiltInProblem.Solver solver = builtIn.solver();
    OutputStream out = new BufferedOutputStream(terminal.out(), 1 << 16);
    Bytes line = new Bytes();
    long cases = 0;
    boolean valid = true;
    try (CaseReader reader = new RowCaseReader(input, 1, builtIn.syntax())) {
      while (reader.next()) {
        cases++;
        line.clear();
        try {
          solver.read(reader.bytes(), reader.from(), reader.to());
          solver.answer(line);
        } catch (InvalidCase e) {
          valid = false;
          line.append(Verdict.INVALID.name());
          terminal.say(name + ": case " + cases + ", " + e.describe(reader.line()));
        }
        line.write('\n');
        out.write(line.array(), 0, line.size());
      }
    } finally {
      out.flush();
    }
    require(cases > 0, name + " holds no case");
    return valid ? ExitStatus.OK : ExitStatus.CHECK_FAILED;
  }
}
