package dev.assay.authoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.format.CaseGenerator;
import dev.assay.io.AssayException;
import dev.assay.io.Data;
import dev.assay.io.Texts;
import dev.assay.model.Problem;
import dev.assay.sandbox.ExecutionResult;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;

/** Makes a problem's inputs, with its generator program or else with its format's generator. */
public record InputGenerator(ProblemTools tools) {
  /** Writes an input with some consecutive cases of the set that a seed stands for. */
  public void generate(long seed, long first, int cases, OutputStream out) throws IOException {
    Problem problem = tools.problem();
    Problem.Generator program = problem.authoring().generator();
    if (program != null) {
      // Programs keep seeds in 32-bit integers.
      long own =
          first == 0 ? seed : new Random(seed * 1_000_003 + first).nextInt(Integer.MAX_VALUE);
      run(program, own, cases, out);
      return;
    }
    CaseGenerator generator = problem.format().generator().orElse(null);
    if (generator == null) {
      throw AssayException.usage(
          problem.name() + " has no generator; name one with 'generator:' in its assay.yaml");
    }
    for (long number = first; number < first + cases; number++) {
      out.write(generator.make(seed, number).getBytes(UTF_8));
    }
  }

  private void run(Problem.Generator generator, long seed, int cases, OutputStream out)
      throws IOException {
    List<String> given =
        generator.args().isEmpty() ? List.of("{seed}", "{cases}") : generator.args();
    List<String> args =
        given.stream()
            .map(arg -> arg.replace("{seed}", Long.toString(seed)))
            .map(arg -> arg.replace("{cases}", Integer.toString(cases)))
            .toList();
    try (ExecutionResult execution = tools.run(generator.program(), args, Data.EMPTY, null)) {
      if (!execution.exitedWith(0)) {
        String ending = "the generator " + execution.ending() + " for the seed " + seed;
        throw AssayException.grader(Texts.join(ending, execution.errorExcerpt()));
      }
      execution.output().writeTo(out);
    }
  }
}
