package dev.assay.batch.remote;

import static java.util.stream.Collectors.joining;

import dev.assay.batch.Interruption;
import dev.assay.batch.Pool;
import dev.assay.batch.Progress;
import dev.assay.judge.Engine;
import dev.assay.judge.Judge;
import dev.assay.judge.SelfTest;
import dev.assay.language.Language;
import dev.assay.language.Languages;
import dev.assay.language.Toolchains;
import dev.assay.model.AssayException;
import dev.assay.model.Broker;
import dev.assay.model.Folders;
import dev.assay.sandbox.Jail;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** Grades for other machines' runs, one after another, and waits between them. */
public final class Worker {
  private static final int RETRY_MILLIS = 500;
  private static final int GREETING_MILLIS = 2000;

  private final Options options;
  private final Toolchains toolchains;
  private final Progress progress;
  private final Interruption interruption;
  private final ContentCache cache;
  private List<String> languages = List.of();

  /**
   * How a worker is set up.
   *
   * @param temp a folder of its own
   * @param once leave after one run
   */
  public record Options(
      Broker broker,
      String name,
      int jobs,
      boolean sandboxed,
      Path cacheFolder,
      int cacheMib,
      Path temp,
      List<Path> hidden,
      boolean once) {}

  public Worker(
      Options options, Toolchains toolchains, Progress progress, Interruption interruption)
      throws IOException {
    Wire.secret();
    this.options = options;
    this.toolchains = toolchains;
    this.progress = progress;
    this.interruption = interruption;
    cache = new ContentCache(options.cacheFolder(), (long) options.cacheMib() << 20);
  }

  private Judge judge() {
    return new Judge(
        new Jail(
            options.sandboxed(),
            options.temp().resolve("builds"),
            options.temp(),
            options.hidden()),
        toolchains,
        cache,
        true);
  }

  public void run() throws IOException {
    try (Judge judge = judge()) {
      Optional<String> fault = new SelfTest(judge).sandbox();
      if (fault.isPresent()) {
        throw AssayException.grader("this machine cannot be a worker: " + fault.get());
      }
    }
    languages =
        Stream.concat(
                Stream.of(Languages.SCRIPTS),
                toolchains.languages().all().parallelStream()
                    .map(Language::id)
                    .filter(id -> toolchains.of(id).isUsable()))
            .toList();
    String said = "";
    try (ActiveMQConnectionFactory factory = Wire.factory(options.broker())) {
      while (true) {
        String waiting = "";
        try (Connection connection = Wire.connect(factory)) {
          connection.start();
          Line line = new Line(connection);
          Optional<String> queue = greet(line);
          if (queue.isPresent()) {
            serve(connection, line, queue.get());
            if (options.once()) {
              return;
            }
          } else {
            waiting = "waiting for a run at " + options.broker().address();
          }
        } catch (JMSSecurityException e) {
          throw AssayException.usage(
              "the broker at "
                  + options.broker().address()
                  + " refuses this worker's secret; ASSAY_SECRET must be the same on both sides",
              e);
        } catch (JMSException e) {
          waiting =
              "waiting for a run at "
                  + options.broker().address()
                  + " (no connection: nothing listens there, or TLS is set up on one side only)";
        }
        if (!waiting.isEmpty() && !waiting.equals(said)) {
          progress.say(waiting);
        }
        said = waiting;
        interruption.pause(RETRY_MILLIS);
        interruption.throwIfRequested();
      }
    }
  }

  /** The queue of the run that takes this worker; nothing if no run answers. */
  private Optional<String> greet(Line line) throws JMSException {
    Message greeting = line.question();
    greeting.setStringProperty(Wire.WORKER, options.name());
    greeting.setStringProperty(Wire.ENGINE, Engine.fingerprint());
    greeting.setBooleanProperty(Wire.SANDBOXED, options.sandboxed());
    greeting.setStringProperty(Wire.LANGUAGES, String.join(",", languages));
    Message answer = line.ask(greeting, Wire.SILENCE_MILLIS).orElse(null);
    if (answer != null && answer.propertyExists(Wire.REFUSAL)) {
      throw AssayException.usage(
          "the run refuses this worker: " + answer.getStringProperty(Wire.REFUSAL));
    }
    return answer == null ? Optional.empty() : Optional.of(answer.getStringProperty(Wire.TASKS));
  }

  /** Works until the run ends, greeting it now and then to show that this worker is still there. */
  private void serve(Connection connection, Line line, String queue) throws IOException {
    progress.say("grading for the run at " + options.broker().address());
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    try (Pool pool = new Pool(options.jobs());
        Judge judge = judge()) {
      try (connection) {
        connection.setExceptionListener(failure -> ended.complete(true));
        for (int job = 0; job < options.jobs(); job++) {
          Shift shift = new Shift(connection, judge, cache, options.name());
          String selector = selector(job == 0);
          pool.submit(() -> work(shift, queue, selector))
              .handle(
                  (over, fault) ->
                      fault == null ? ended.complete(true) : ended.completeExceptionally(fault))
              .isDone();
        }
        for (int waited = 0; !ended.isDone() && !interruption.isRequested(); waited += 100) {
          interruption.pause(100);
          if (waited % GREETING_MILLIS == GREETING_MILLIS - 100
              && !greet(line).equals(Optional.of(queue))) {
            break;
          }
        }
        ended.complete(true);
      } catch (JMSException e) {
        ended.complete(true);
      }
    } finally {
      Folders.delete(options.temp().resolve("builds"));
    }
    ended.join();
    progress.say("the run has ended, or is out of reach");
  }

  private static boolean work(Shift shift, String queue, String selector) throws IOException {
    try {
      shift.work(queue, selector);
      return true;
    } catch (JMSException | Shift.Disconnected e) {
      return false;
    }
  }

  /** A worker is offered only tasks whose languages it has. */
  private String selector(boolean takesSuspects) {
    String known =
        languages.stream()
            .map(id -> "'" + id.replace("'", "''") + "'")
            .collect(joining(", ", " IN ('', ", ")"));
    return Wire.PROGRAM
        + known
        + " AND "
        + Wire.CHECKER
        + known
        + (takesSuspects ? "" : " AND " + Wire.SUSPECT + " = FALSE");
  }
}
