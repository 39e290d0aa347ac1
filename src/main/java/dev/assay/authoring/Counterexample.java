package dev.assay.authoring;

import dev.assay.io.AtomicFiles;
import dev.assay.io.Data;
import dev.assay.model.CheckerResult;
import dev.assay.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The smallest failing input that was found.
 *
 * @param actual the start of the program's output
 * @param finished shrinking ended by itself, and not for lack of time
 * @param remarks what was guessed on the way
 */
public record Counterexample(
    Verdict verdict,
    String message,
    int cases,
    Data input,
    Data answer,
    String actual,
    boolean finished,
    List<String> remarks) {

  static Counterexample of(Failure failure, int cases, boolean finished, List<String> remarks) {
    CheckerResult result = failure.result();
    return new Counterexample(
        result.verdict(),
        result.detail().message(),
        cases,
        failure.input(),
        failure.answer(),
        failure.output(),
        finished,
        List.copyOf(remarks));
  }

  public String shown(Data data) throws IOException {
    return data.excerpt(OutputJudge.SHOWN_LENGTH);
  }

  /** Saves the pair under a name that is free, and gives its path without ending. */
  public Path save(Path folder, String stem, AtomicFiles drafts) throws IOException {
    String name = stem;
    for (int n = 2;
        Files.exists(folder.resolve(name + ".in")) || Files.exists(folder.resolve(name + ".ans"));
        n++) {
      name = stem + "-" + n;
    }
    drafts.add(folder.resolve(name + ".ans"), answer);
    drafts.add(folder.resolve(name + ".in"), input);
    drafts.publish();
    return folder.resolve(name);
  }
}
