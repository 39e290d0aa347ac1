package dev.assay.compare;

import dev.assay.model.Data;
import dev.assay.model.Detail;
import dev.assay.model.Points;
import dev.assay.model.Texts;
import dev.assay.model.Verdict;
import dev.assay.sandbox.Facts;
import dev.assay.sandbox.Invocation;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Calls an output validator of the ICPC package format, through all the passes of one test. */
public final class IcpcChecker {
  private static final int ACCEPTS = 42;
  private static final int REJECTS = 43;
  private static final String NEXT_PASS = "nextpass.in";

  private final Invocation validator;
  private final Data answer;
  private final Map<String, Data> feedback = new TreeMap<>();
  private @Nullable Data nextInput;

  public IcpcChecker(Invocation program, List<String> args, Data answer) {
    String scratch = Invocation.SCRATCH;
    validator =
        program
            .withArgs(
                List.of(scratch + "/test/input", scratch + "/test/answer", scratch + "/feedback/"))
            .withArgs(args);
    this.answer = answer;
  }

  /** A run of the validator, which finds the feedback of earlier passes in place. */
  public Invocation invocation(Data input) {
    Map<String, Data> files = new TreeMap<>(Map.of("test/input", input, "test/answer", answer));
    feedback.forEach((name, data) -> files.put("feedback/" + name, data));
    return validator.withFiles(files, "feedback");
  }

  public static boolean accepts(Facts facts) {
    return facts.exitedWith(ACCEPTS);
  }

  /** Reads how the validator ended. The facts must stay open while {@link #nextInput} is in use. */
  public Ruling ruling(Facts facts) throws IOException {
    feedback.clear();
    feedback.putAll(facts.collected());
    nextInput = feedback.remove(NEXT_PASS);
    String message = Texts.join(text("judgemessage.txt"), text("judgeerror.txt"));
    if (!accepts(facts) && !facts.exitedWith(REJECTS)) {
      return Ruling.of(
          Verdict.JE,
          Texts.join(
              "the checker " + facts.ending() + (facts.exited() ? ", not 42 or 43" : ""),
              message,
              facts.lastErrors()));
    } else if (!accepts(facts)) {
      return nextInput != null
          ? Ruling.of(Verdict.JE, "the checker rejected the output, yet asked for another pass")
          : new Ruling(
              Verdict.WA,
              Detail.of(
                  message.isEmpty()
                      ? Texts.join(
                          "rejected by the checker", text("teammessage.txt"), facts.lastErrors())
                      : message),
              null);
    }
    boolean multiplier = feedback.containsKey("score_multiplier.txt");
    String file = multiplier ? "score_multiplier.txt" : "score.txt";
    if (!feedback.containsKey(file)) {
      return Ruling.of(Verdict.AC, message);
    } else if (multiplier && feedback.containsKey("score.txt")) {
      return Ruling.of(Verdict.JE, "the checker wrote both score.txt and score_multiplier.txt");
    }
    OptionalDouble score = Comparisons.number(text(file));
    return score.isPresent()
        ? new Ruling(Verdict.AC, Detail.of(message), new Points(score.getAsDouble(), multiplier))
        : Ruling.of(
            Verdict.JE,
            "the checker's " + file + " holds no number: '" + Texts.cut(text(file), 40) + "'");
  }

  /** The input of the next pass, if the validator asked for one. */
  public @Nullable Data nextInput() {
    return nextInput;
  }

  private String text(String file) throws IOException {
    return feedback.getOrDefault(file, Data.EMPTY).excerpt(Texts.MESSAGE_LENGTH).strip();
  }
}
