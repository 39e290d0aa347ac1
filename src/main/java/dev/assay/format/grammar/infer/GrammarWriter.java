package dev.assay.format.grammar.infer;

import dev.assay.io.Texts;
import java.util.List;

/** Writes a survey as a Checktestdata script. */
final class GrammarWriter {
  private final Script script;

  private GrammarWriter(Script script) {
    this.script = script;
  }

  static Script write(Survey survey, Fit fit) {
    Script first = new Script(fit);
    new GrammarWriter(first).file(survey);
    Script second = first.secondPass();
    new GrammarWriter(second).file(survey);
    return second;
  }

  private void file(Survey survey) {
    script.comment(
        "Inferred from "
            + Texts.count(survey.tests, "test")
            + ". The problem may allow more than they show.");
    parts(survey.parts, false);
    if (survey.endsInBlankLines) {
      String blanks = survey.closingBlanks.characters();
      script.comment("Some tests end in blank lines.");
      script.line("REGEX(" + Script.quoted(blanks.isEmpty() ? "\n*" : "[" + blanks + "\n]*") + ")");
    }
    script.line("EOF");
  }

  private void parts(List<PartSurvey> parts, boolean repeated) {
    for (PartSurvey part : parts) {
      if (part instanceof LineSurvey line) {
        new LineWriter(script, line, repeated).write();
      } else {
        loop((LoopSurvey) part, repeated);
      }
    }
  }

  private void loop(LoopSurvey loop, boolean repeated) {
    if (loop.extent instanceof Part.Sentinel sentinel) {
      List<PartSurvey> rest = loop.body.subList(1, loop.body.size());
      new SentinelWriter(script, loop, sentinel.line()).write(() -> parts(rest, true));
      return;
    }
    if (loop.count == null) {
      script.admit(
          "Nothing was found that counts some lines, so a file that lacks some of them is"
              + " accepted.");
    }
    SeriesWriter series = new SeriesWriter(script, loop.series, loop.count);
    series.before(repeated);
    script.open(start(loop));
    parts(loop.body, true);
    series.inRound();
    script.close();
    series.after();
  }

  private String start(LoopSurvey loop) {
    if (loop.count == null) {
      boolean toEnd = loop.extent == Part.Until.END;
      return script.loop("WHILE", loop.series, toEnd ? "!ISEOF" : "!(ISEOF || MATCH(\"\\r\\n\"))");
    } else if (loop.count.count().form() == Count.Form.ANY) {
      return "IF (" + script.count(loop.count) + " > 0)";
    }
    return script.loop("REP", loop.series, script.count(loop.count));
  }
}
