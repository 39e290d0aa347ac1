package dev.assay.remote;

import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** One thread's questions to the coordinator. */
final class CoordinatorClient {
  private final Session session;
  private final MessageProducer questions;
  private final TemporaryQueue inbox;
  private final MessageConsumer answers;
  private long asked;

  CoordinatorClient(Connection connection) throws JMSException {
    session = connection.createSession();
    questions = session.createProducer(session.createQueue(RemoteProtocol.CONTROL_QUEUE));
    questions.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
    // Long enough for two machines' clocks to differ.
    questions.setTimeToLive(TimeUnit.HOURS.toMillis(1));
    inbox = session.createTemporaryQueue();
    answers = session.createConsumer(inbox);
  }

  Message question() throws JMSException {
    return session.createMessage();
  }

  /** The answer, if one comes in time. Late answers to earlier questions are dropped. */
  Optional<Message> ask(Message question, long patienceMillis) throws JMSException {
    String id = Long.toString(++asked);
    question.setJMSCorrelationID(id);
    question.setJMSReplyTo(inbox);
    questions.send(question);
    Message answer;
    do {
      answer = answers.receive(patienceMillis);
    } while (answer != null && !id.equals(answer.getJMSCorrelationID()));
    return Optional.ofNullable(answer);
  }
}
