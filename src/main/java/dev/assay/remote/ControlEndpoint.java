package dev.assay.remote;

import dev.assay.io.Progress;
import dev.assay.io.Texts;
import dev.assay.judge.CodeVersion;
import dev.assay.model.Content;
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
final class ControlEndpoint {
  private final Session session;
  private final MessageProducer replies;
  private final String taskQueue;
  private final boolean needsSandbox;
  private final Content.Source contents;
  private final Progress progress;
  private final Map<String, Visitor> workers = new ConcurrentHashMap<>();

  private record Visitor(Set<String> languages, long seenNanos) {}

  ControlEndpoint(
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
        .createConsumer(session.createQueue(RemoteProtocol.CONTROL_QUEUE))
        .setMessageListener(this::answer);
  }

  private void answer(Message request) {
    try {
      BytesMessage reply = session.createBytesMessage();
      reply.setJMSCorrelationID(request.getJMSCorrelationID());
      if (request.propertyExists(RemoteProtocol.HASH)) {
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
    String name = Texts.cut(String.valueOf(greeting.getStringProperty(RemoteProtocol.WORKER)), 100);
    String refusal = "";
    if (!CodeVersion.fingerprint().equals(greeting.getStringProperty(RemoteProtocol.ENGINE))) {
      refusal = "it is another version of Assay than the run's";
    } else if (needsSandbox && !greeting.getBooleanProperty(RemoteProtocol.SANDBOXED)) {
      refusal = "it has no sandbox";
    }
    if (refusal.isEmpty()) {
      Set<String> languages =
          Set.copyOf(List.of(greeting.getStringProperty(RemoteProtocol.LANGUAGES).split(",", -1)));
      if (workers.put(name, new Visitor(languages, System.nanoTime())) == null) {
        progress.say("worker " + name + " joined");
      }
      reply.setStringProperty(RemoteProtocol.TASKS, taskQueue);
    } else {
      progress.say("worker " + name + " is refused: " + refusal);
      reply.setStringProperty(RemoteProtocol.REFUSAL, refusal);
    }
  }

  private void addPiece(Message request, BytesMessage reply) throws JMSException {
    try (InputStream in =
        contents.data(new Content(request.getStringProperty(RemoteProtocol.HASH), 0)).open()) {
      in.skipNBytes(request.getLongProperty(RemoteProtocol.OFFSET));
      reply.writeBytes(in.readNBytes(RemoteProtocol.PIECE_BYTES));
    } catch (IOException e) {
      reply.setStringProperty(RemoteProtocol.REFUSAL, Texts.cause(e));
    }
  }

  /** The languages of each worker that was heard from lately. */
  List<Set<String>> present() {
    workers.forEach(
        (name, visitor) -> {
          if (System.nanoTime() - visitor.seenNanos
                  > TimeUnit.MILLISECONDS.toNanos(RemoteProtocol.SILENCE_MILLIS)
              && workers.remove(name, visitor)) {
            progress.say("worker " + name + " has gone");
          }
        });
    return workers.values().stream().map(Visitor::languages).toList();
  }
}
