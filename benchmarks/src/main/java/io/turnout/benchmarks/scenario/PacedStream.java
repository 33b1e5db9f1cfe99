package io.turnout.benchmarks.scenario;

import io.turnout.benchmarks.load.Beat;
import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Workload;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * Producers send at a fixed pace, beside {@link Litter}. The figure is the 99th percentile, in microseconds, of the time
 * from when a send was due to when the listener has the message.
 */
final class PacedStream implements Workload {
    private static final String DUE = "due";
    private static final double LEAST_SHARE_RECEIVED = 0.9;

    private final QueueStream shape;
    private final int perSecond;
    private final Recorder latencyNanos = new Recorder(3);
    private long windowOpenedNanos;

    PacedStream(QueueStream shape, int perSecond) {
        this.shape = shape;
        this.perSecond = perSecond;
    }

    @Override
    public void prepare(Load load) throws JMSException {
        new Litter().prepare(load);
        Session session = load.session();
        byte[] buffer = shape.payload().newBuffer();
        load.listen(session.createConsumer(Sender.queue(session)), message -> {
            shape.payload().read((BytesMessage) message, buffer);
            latencyNanos.recordValue(System.nanoTime() - message.getLongProperty(DUE));
            load.received(1);
        });
        double producers = shape.producers();
        for (int i = 0; i < producers; i++) {
            Sender sender = Sender.toQueue(load.session(), shape.payload(), shape.deliveryMode());
            Beat beat = new Beat(perSecond / producers, i / producers);
            load.repeat(() -> {
                Message message = sender.newMessage();
                message.setLongProperty(DUE, beat.await());
                sender.producer().send(message);
                load.expect(1);
            });
        }
    }

    @Override
    public void windowOpened() {
        latencyNanos.reset();
        windowOpenedNanos = System.nanoTime();
    }

    @Override
    public double figure(double receivedPerSecond) {
        Histogram window = latencyNanos.getIntervalHistogram();
        double offered = perSecond * (System.nanoTime() - windowOpenedNanos) / 1e9;
        // What has not arrived is in no percentile, so a provider that holds much back would look fast.
        return window.getTotalCount() < LEAST_SHARE_RECEIVED * offered
                ? Double.POSITIVE_INFINITY
                : window.getValueAtPercentile(99) / 1000.0;
    }
}
