package dev.assay.batch.remote;

import dev.assay.judge.Judge;
import dev.assay.model.Content;
import dev.assay.model.Result;
import dev.assay.model.Task;
import dev.assay.model.Texts;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.batch.integration.chunk.ChunkProcessorChunkRequestHandler;
import org.springframework.batch.integration.chunk.ChunkRequest;
import org.springframework.batch.integration.chunk.ChunkResponse;

/**
 * One of a worker's threads, for the length of one run. Taking a task and replying to it are one
 * transaction, so the broker hands the task on if the worker dies in between.
 */
final class Shift {
  /** How many workers a task may be lost with, the first included, before it is given up. */
  private static final int MOST_LOSSES = 3;

  private static final int URGENT = 9;

  private final Judge judge;
  private final ContentCache cache;
  private final String name;
  private final Session session;
  private final Line line;
  private final MessageProducer out;

  /** The coordinator cannot supply a task's files, so no other worker would fare better. */
  static final class Undeliverable extends IOException {
    Undeliverable(String message) {
      super(message);
    }
  }

  /** The coordinator or the broker no longer answers. */
  static final class Disconnected extends IOException {}

  Shift(Connection connection, Judge judge, ContentCache cache, String name) throws JMSException {
    this.judge = judge;
    this.cache = cache;
    this.name = name;
    session = connection.createSession(Session.SESSION_TRANSACTED);
    line = new Line(connection);
    out = session.createProducer(null);
    out.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
  }

  /** Works until the connection is closed. */
  void work(String queue, String selector) throws JMSException, IOException {
    MessageConsumer tasks = session.createConsumer(session.createQueue(queue), selector);
    for (Message message = tasks.receive(); message != null; message = tasks.receive()) {
      int deliveries = message.getIntProperty("JMSXDeliveryCount");
      if (deliveries > 1 && !message.getBooleanProperty(Wire.SUSPECT)) {
        setAside(message, queue);
      } else {
        ChunkRequest<?> request = Wire.decode(Wire.body(message), ChunkRequest.class);
        out.send(
            message.getJMSReplyTo(),
            Wire.message(
                session,
                deliveries >= MOST_LOSSES
                    ? failure(
                        request, "this work ended " + MOST_LOSSES + " workers, and was given up")
                    : grade(request)));
      }
      session.commit();
    }
  }

  /**
   * A worker takes one suspect at a time, so that tasks lost beside a deadly one are not given up
   * with it.
   */
  private void setAside(Message message, String queue) throws JMSException {
    BytesMessage copy = session.createBytesMessage();
    copy.writeBytes(Wire.body(message));
    copy.setJMSReplyTo(message.getJMSReplyTo());
    copy.setStringProperty(Wire.PROGRAM, message.getStringProperty(Wire.PROGRAM));
    copy.setStringProperty(Wire.CHECKER, message.getStringProperty(Wire.CHECKER));
    copy.setBooleanProperty(Wire.SUSPECT, true);
    out.send(session.createQueue(queue), copy, DeliveryMode.NON_PERSISTENT, URGENT, 0);
  }

  private static Graded failure(ChunkRequest<?> request, String reason) {
    return new Graded(
        new ChunkResponse(
            false,
            request.getSequence(),
            request.getJobInstanceId(),
            request.getStepContribution(),
            reason),
        List.of());
  }

  private <T> Graded grade(ChunkRequest<T> request) throws IOException {
    List<Result> results = new ArrayList<>();
    AtomicReference<Exception> fault = new AtomicReference<>();
    ChunkProcessorChunkRequestHandler<T> handler = new ChunkProcessorChunkRequestHandler<>();
    handler.setChunkProcessor(
        (chunk, contribution) -> {
          try {
            for (T item : chunk) {
              results.add(run((Task) item));
            }
          } catch (IOException | RuntimeException e) {
            fault.set(e);
            throw e;
          }
        });
    ChunkResponse response;
    try {
      response = handler.handle(request);
    } catch (Exception e) {
      throw new IOException(e);
    }
    Exception failure = fault.get();
    if (failure instanceof Undeliverable undeliverable) {
      return failure(request, Texts.cause(undeliverable));
    } else if (failure != null) {
      // This machine's trouble is no verdict: the task goes back to the broker.
      throw failure instanceof IOException io ? io : new IOException(failure);
    }
    return new Graded(response, results);
  }

  private Result run(Task task) throws IOException {
    try (Closeable held = cache.hold(task.contents(), this::fetch)) {
      Result result = judge.run(task);
      return new Result(result.outcome().measuredBy(name), result.log());
    }
  }

  private void fetch(Content content, OutputStream file) throws IOException {
    try {
      for (long offset = 0; offset < content.size(); offset += Wire.PIECE_BYTES) {
        Message question = line.question();
        question.setStringProperty(Wire.HASH, content.hash());
        question.setLongProperty(Wire.OFFSET, offset);
        Message piece = line.ask(question, 6L * Wire.SILENCE_MILLIS).orElseThrow(Disconnected::new);
        if (piece.propertyExists(Wire.REFUSAL)) {
          throw new Undeliverable(piece.getStringProperty(Wire.REFUSAL));
        }
        file.write(Wire.body(piece));
      }
    } catch (JMSException e) {
      throw (Disconnected) new Disconnected().initCause(e);
    }
  }
}
