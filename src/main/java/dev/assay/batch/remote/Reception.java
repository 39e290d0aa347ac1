package dev.assay.batch.remote;

import dev.assay.batch.Progress;
import dev.assay.judge.Engine;
import dev.assay.model.Content;
import dev.assay.model.Texts;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The coordinator's answers to workers: whether they may join, and the files that they ask for. */
final class Reception {
  private final Session session;
  private final MessageProducer replies;
  private final String taskQueue;
  private final boolean needsSandbox;
  private final Content.Source contents;
  private final Progress progress;
  private final Map<String, Visitor> workers = new ConcurrentHashMap<>();

  private record Visitor(Set<String> languages, long seenNanos) {}

  Reception(
      Connection connection,
      String taskQueue,
      boolean needsSandbox,
      Content.Source contents,
      Progress progress)
      throws JMSException {
    this.taskQueue = taskQueue;
    this.needsSandbox = needsSandbox;
    this.contents = contents;
    this.progress = progress;
    session = connection.createSession();
    replies = session.createProducer(null);
    replies.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
    session
        .createConsumer(session.createQueue(Wire.CONTROL_QUEUE))
        .setMessageListener(this::answer);
  }

  private void answer(Message request) {
    try {
      BytesMessage reply = session.createBytesMessage();
      reply.setJMSCorrelationID(request.getJMSCorrelationID());
      if (request.propertyExists(Wire.HASH)) {
        addPiece(request, reply);
      } else {
        greet(request, reply);
      }
      replies.send(request.getJMSReplyTo(), reply);
    } catch (JMSException e) {
      // The worker has gone, or will ask again.
    }
  }

  private void greet(Message greeting, Message reply) throws JMSException {
    String name = Texts.cut(String.valueOf(greeting.getStringProperty(Wire.WORKER)), 100);
    String refusal =
        !Engine.fingerprint().equals(greeting.getStringProperty(Wire.ENGINE))
            ? "it is another version of Assay than the run's"
            : needsSandbox && !greeting.getBooleanProperty(Wire.SANDBOXED)
                ? "it has no sandbox"
                : "";
    if (refusal.isEmpty()) {
      Set<String> languages =
          Set.copyOf(List.of(greeting.getStringProperty(Wire.LANGUAGES).split(",", -1)));
      if (workers.put(name, new Visitor(languages, System.nanoTime())) == null) {
        progress.say("worker " + name + " joined");
      }
      reply.setStringProperty(Wire.TASKS, taskQueue);
    } else {
      progress.say("worker " + name + " is refused: " + refusal);
      reply.setStringProperty(Wire.REFUSAL, refusal);
    }
  }

  private void addPiece(Message request, BytesMessage reply) throws JMSException {
    try (InputStream in =
        contents.data(new Content(request.getStringProperty(Wire.HASH), 0)).open()) {
      in.skipNBytes(request.getLongProperty(Wire.OFFSET));
      reply.writeBytes(in.readNBytes(Wire.PIECE_BYTES));
    } catch (IOException e) {
      reply.setStringProperty(Wire.REFUSAL, Texts.cause(e));
    }
  }

  /** The languages of each worker that was heard from lately. */
  List<Set<String>> present() {
    workers.forEach(
        (name, visitor) -> {
          if (System.nanoTime() - visitor.seenNanos
                  > TimeUnit.MILLISECONDS.toNanos(Wire.SILENCE_MILLIS)
              && workers.remove(name, visitor)) {
            progress.say("worker " + name + " has gone");
          }
        });
    return workers.values().stream().map(Visitor::languages).toList();
  }
}
