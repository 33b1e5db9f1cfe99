package io.turnout.benchmarks.scenario;

import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Payload;
import io.turnout.benchmarks.load.Workload;
import jakarta.jms.CompletionListener;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.concurrent.Semaphore;

/** One producer keeps a fixed number of persistent sends awaiting their {@link CompletionListener}. */
final class AsyncStream implements Workload {
    private final int inFlight;
    private final Semaphore permits;

    AsyncStream(int inFlight) {
        this.inFlight = inFlight;
        this.permits = new Semaphore(inFlight);
    }

    @Override
    public void prepare(Load load) throws JMSException {
        QueueStream.countQueue(load, Payload.KIBIBYTE);
        Sender sender = Sender.toQueue(load.session(), Payload.KIBIBYTE, DeliveryMode.PERSISTENT);
        CompletionListener completions = new CompletionListener() {
            @Override
            public void onCompletion(Message message) {
                load.expect(1);
                permits.release();
            }

            @Override
            public void onException(Message message, Exception cause) {
                load.fail(cause);
            }
        };
        load.repeat(() -> {
            permits.acquire();
            sender.producer().send(sender.newMessage(), completions);
        });
        load.finishWith(() -> permits.acquire(inFlight));
    }

    @Override
    public boolean sendsAsynchronously() {
        return true;
    }
}
