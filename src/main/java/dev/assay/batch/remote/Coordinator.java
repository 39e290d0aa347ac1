package dev.assay.batch.remote;

import dev.assay.batch.Bench;
import dev.assay.batch.Graders;
import dev.assay.batch.Progress;
import dev.assay.model.AssayException;
import dev.assay.model.Broker;
import dev.assay.model.Result;
import dev.assay.model.Task;
import dev.assay.model.Verdict;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.integration.chunk.ChunkRequest;

/**
 * Hands tasks to workers as remote chunks of one. The broker decides who gets which, and gives a
 * lost worker's tasks to another.
 */
public final class Coordinator implements Graders {
  private static final int WATCH_SECONDS = 1;
  private static final int SECONDS_BETWEEN_REMINDERS = 60;

  /** How long tasks wait for a worker with their language, once there is nothing else to do. */
  private static final int PATIENCE_SECONDS = 10;

  /** On a broker that outlives the run, tasks of a killed run must not stay for ever. */
  private static final long TASK_LIFE_MILLIS = TimeUnit.DAYS.toMillis(7);

  private final Broker broker;
  private final Bench bench;
  private final Progress progress;
  private final Map<Integer, Open> open = new ConcurrentHashMap<>();
  private final ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor();
  private final @Nullable EmbeddedBroker embedded;
  private final ActiveMQConnectionFactory factory;
  private final Connection connection;
  private final Session session;
  private final MessageProducer tasks;
  private final TemporaryQueue replies;
  private final Reception reception;
  private int sequence;
  private int secondsAlone;
  private int secondsStuck;

  private record Open(Task task, CompletableFuture<Result> result) {
    List<String> languages() {
      return task.builds().stream().map(build -> build.program().language()).limit(2).toList();
    }
  }

  private Coordinator(
      Broker broker,
      @Nullable EmbeddedBroker embedded,
      ActiveMQConnectionFactory factory,
      Bench bench,
      Progress progress)
      throws JMSException {
    this.broker = broker;
    this.embedded = embedded;
    this.factory = factory;
    this.bench = bench;
    this.progress = progress;
    connection = Wire.connect(factory);
    String queue = "assay.tasks." + UUID.randomUUID();
    session = connection.createSession();
    tasks = session.createProducer(session.createQueue(queue));
    tasks.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
    tasks.setTimeToLive(TASK_LIFE_MILLIS);
    replies = session.createTemporaryQueue();
    reception =
        new Reception(
            connection,
            queue,
            bench.judge().sandbox().jail().isolated(),
            bench.contents(),
            progress);
    connection.createSession().createConsumer(replies).setMessageListener(this::receive);
    connection.setExceptionListener(
        failure -> open.values().forEach(task -> task.result.completeExceptionally(lost(failure))));
    connection.start();
    watch
        .scheduleWithFixedDelay(this::look, WATCH_SECONDS, WATCH_SECONDS, TimeUnit.SECONDS)
        .isDone();
  }

  public static Graders start(Broker broker, Bench bench, Progress progress) {
    Wire.secret();
    EmbeddedBroker embedded =
        broker.embedded()
            ? new EmbeddedBroker(broker, bench.judge().sandbox().jail().temp())
            : null;
    ActiveMQConnectionFactory factory =
        embedded != null
            ? new ActiveMQConnectionFactory(EmbeddedBroker.LOCAL_URL)
            : Wire.factory(broker);
    factory.setConsumerWindowSize(1 << 20);
    try {
      return new Coordinator(broker, embedded, factory, bench, progress);
    } catch (JMSException e) {
      factory.close();
      if (embedded != null) {
        embedded.close();
      }
      throw AssayException.usage(
          "cannot use the broker at "
              + broker.address()
              + ": "
              + (e instanceof JMSSecurityException ? "it refuses ASSAY_SECRET" : Wire.cause(e)),
          e);
    }
  }

  private AssayException lost(Exception failure) {
    return AssayException.grader(
        "the broker at " + broker.address() + " failed: " + Wire.cause(failure), failure);
  }

  @Override
  public CompletableFuture<Result> submit(Task given, Supplier<Optional<Task>> instead) {
    Task task = instead.get().orElse(given);
    if (task instanceof Task.Assign) {
      return bench.pool().submit(() -> bench.judge().run(task));
    }
    Open sent = new Open(task, new CompletableFuture<>());
    open.put(++sequence, sent);
    try {
      Message message = Wire.message(session, request(sequence, task));
      List<String> languages = sent.languages();
      message.setStringProperty(Wire.PROGRAM, languages.isEmpty() ? "" : languages.get(0));
      message.setStringProperty(Wire.CHECKER, languages.size() < 2 ? "" : languages.get(1));
      message.setBooleanProperty(Wire.SUSPECT, false);
      message.setJMSReplyTo(replies);
      tasks.send(message);
    } catch (JMSException | IOException e) {
      throw lost(e);
    }
    return sent.result;
  }

  /**
   * A step contribution would take the whole job execution along, and workers have no use for it.
   */
  @SuppressWarnings("NullAway")
  private static ChunkRequest<Task> request(int sequence, Task task) {
    return new ChunkRequest<>(sequence, Chunk.of(task), 0, null);
  }

  /** A task leaves the open ones with its first reply, so a second counts for nothing. */
  private void receive(Message message) {
    try {
      Graded graded = Wire.decode(Wire.body(message), Graded.class);
      int number = graded.response().getSequence();
      if (!graded.response().isSuccessful()) {
        giveUp(number, String.valueOf(graded.response().getMessage()));
        return;
      }
      Open done = open.remove(number);
      if (done != null) {
        done.result.complete(graded.results().get(0));
      }
    } catch (JMSException | IOException e) {
      AssayException failure =
          AssayException.grader("a worker's reply cannot be read: " + Wire.cause(e), e);
      open.values().forEach(task -> task.result.completeExceptionally(failure));
    }
  }

  private void giveUp(int number, String reason) {
    Open failed = open.remove(number);
    if (failed != null) {
      bench
          .pool()
          .submit(
              () ->
                  failed.task instanceof Task.Build
                      ? Result.bare(Verdict.JE, reason, false)
                      : bench
                          .judge()
                          .run(new Task.Assign(Verdict.JE, reason, failed.task.covered(), 1)))
          .handle(
              (result, error) ->
                  error == null
                      ? failed.result.complete(result)
                      : failed.result.completeExceptionally(error))
          .isDone();
    }
  }

  /** Says when the run is waiting, and ends the tasks that no worker can take. */
  private void look() {
    List<Set<String>> workers = reception.present();
    secondsAlone = workers.isEmpty() && !open.isEmpty() ? secondsAlone + WATCH_SECONDS : 0;
    if (secondsAlone % SECONDS_BETWEEN_REMINDERS == WATCH_SECONDS) {
      progress.say(
          "waiting for workers; start one with: assay worker --broker " + broker.address());
    }
    boolean stuck =
        !workers.isEmpty()
            && !open.isEmpty()
            && open.values().stream()
                .noneMatch(
                    task ->
                        workers.stream().anyMatch(known -> known.containsAll(task.languages())));
    secondsStuck = stuck ? secondsStuck + WATCH_SECONDS : 0;
    if (secondsStuck >= PATIENCE_SECONDS) {
      Map.copyOf(open)
          .forEach(
              (number, task) -> {
                if (workers.stream().noneMatch(known -> known.containsAll(task.languages()))) {
                  giveUp(
                      number,
                      "no worker has a toolchain for " + String.join(" and ", task.languages()));
                }
              });
    }
  }

  @Override
  public void close() {
    watch.shutdown();
    try (embedded;
        factory) {
      connection.close();
    } catch (JMSException e) {
      progress.say(lost(e).getMessage());
    }
  }
}
