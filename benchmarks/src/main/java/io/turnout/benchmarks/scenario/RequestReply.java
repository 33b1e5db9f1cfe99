package io.turnout.benchmarks.scenario;

import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Payload;
import io.turnout.benchmarks.load.Workload;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import org.HdrHistogram.Recorder;

/** One caller waits on a temporary queue for each reply. The figure is the median round trip in microseconds. */
final class RequestReply implements Workload {
    private final Recorder roundTripNanos = new Recorder(3);

    @Override
    public void prepare(Load load) throws JMSException {
        respond(load);
        Session session = load.session();
        Sender sender = Sender.toQueue(session, Payload.SMALL, DeliveryMode.NON_PERSISTENT);
        Destination replyTo = session.createTemporaryQueue();
        MessageConsumer replies = session.createConsumer(replyTo);
        load.repeat(() -> {
            long start = System.nanoTime();
            Message request = sender.newMessage();
            request.setJMSReplyTo(replyTo);
            sender.producer().send(request);
            load.expect(1);
            Message reply = replies.receive();
            roundTripNanos.recordValue(System.nanoTime() - start);
            if (reply == null || !request.getJMSMessageID().equals(reply.getJMSCorrelationID())) {
                throw new JMSException("the reply to " + request.getJMSMessageID() + " was " + reply);
            }
            load.received(1);
        });
    }

    private static void respond(Load load) throws JMSException {
        Session session = load.session();
        MessageProducer producer = session.createProducer(null);
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        load.listen(session.createConsumer(Sender.queue(session)), request -> {
            Message reply = Payload.SMALL.newMessage(session);
            reply.setJMSCorrelationID(request.getJMSMessageID());
            producer.send(request.getJMSReplyTo(), reply);
        });
    }

    @Override
    public void windowOpened() {
        roundTripNanos.reset();
    }

    @Override
    public double figure(double receivedPerSecond) {
        return roundTripNanos.getIntervalHistogram().getValueAtPercentile(50) / 1000.0;
    }
}
