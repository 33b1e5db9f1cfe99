package io.turnout.jms.internal.wire;

import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.TurnoutMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One channel of one wire. Once the wire is lost, requests are answered as lost and everything else is dropped. */
public final class WireChannel {
    /** Hears what the broker says unasked, on the event loop. */
    public interface Listener {
        /** The list is reused after the call. */
        void pushed(WireChannel from, List<Delivery> batch);

        void sent(long sequence);

        void refused(long sequence, Answer why);

        void cancelled(int consumer, Answer why);

        void creditArrived();
    }

    private final Wire wire;
    private final int number;
    final @Nullable Listener listener;

    /** Pushes of the current read; the event loop's own. */
    final List<Delivery> batch = new ArrayList<>();

    final Call closing;

    WireChannel(Wire wire, int number, @Nullable Listener listener) {
        this.wire = wire;
        this.number = number;
        this.listener = listener;
        this.closing = new Call(wire);
    }

    public Wire wire() {
        return wire;
    }

    public int number() {
        return number;
    }

    public boolean isAlive() {
        return wire.isAlive();
    }

    /** Makes a request that gets no answer. */
    public void tell(String operation, Map<String, @Nullable Object> arguments) {
        wire.outbox.method(number, new TurnoutMethod.Request(0, operation, arguments));
    }

    /** Makes a request whose answer comes exactly once: on the event loop, or at once if the wire is lost. */
    public void ask(String operation, Map<String, @Nullable Object> arguments, Consumer<Answer> callback) {
        wire.outbox.method(number, new TurnoutMethod.Request(wire.expect(callback), operation, arguments));
    }

    public Call newCall() {
        return new Call(wire);
    }

    public Call call(String operation, Map<String, @Nullable Object> arguments) {
        Call call = newCall();
        ask(operation, arguments, call);
        return call;
    }

    /** Returns false if the wire is lost or the broker has given no credit. */
    public boolean trySend(TurnoutMethod.Send send, MessageProperties properties, byte[] body) {
        return wire.outbox.content(this, send, properties, body);
    }

    public void beforeNextFlush(Runnable task) {
        wire.outbox.beforeNextFlush(task);
    }

    /** Nothing may be written to the channel afterwards, since its number will be used again. */
    public Call close() {
        wire.close(this);
        return closing;
    }
}
