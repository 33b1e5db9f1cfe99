package io.turnout.jms.internal.session;

import io.turnout.jms.internal.destination.TurnoutDestination;
import io.turnout.jms.internal.wire.Answer;
import io.turnout.jms.internal.wire.Delivery;
import io.turnout.jms.internal.wire.WireChannel;
import jakarta.jms.JMSException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One consumer's prefetch buffer and the credit that fills it. Guarded by its {@link Inbox}. */
public final class Feed {
    /** Takes a feed's deliveries on the session's listener thread. */
    public interface Handler {
        Turn.Outcome handle(Turn turn) throws JMSException;
    }

    final int id;
    final Source source;
    final TurnoutDestination destination;
    final boolean browses;

    /** The first in the buffer. Among thousands of feeds most hold no more, and the rest is then left untouched. */
    private @Nullable Delivery head;

    private final Deque<Delivery> rest = new ArrayDeque<>(0);
    private int buffered;
    private final boolean onDemand;
    private final int windowMessages;
    private final long windowBytes;

    // Credit that is with the broker, on the way here, or in the buffer.
    private long messages;
    private long bytes;

    /** The channel on which the broker has been told to start it, if it has. */
    @Nullable
    WireChannel channel;

    /** Zero unless the queue outlives a wire. Also read by a session that adopts one of its deliveries. */
    volatile long queueId;

    @Nullable
    Handler handler;

    @Nullable
    JMSException failure;

    boolean established;
    boolean wanted;
    boolean closed;
    boolean ready;
    int drains;

    /** A message that was consumed after its wire was lost, and may be pushed again before the broker hears so. */
    long consumedDuringOutage;

    Feed(int id, Source source, int prefetch, int prefetchBytes) {
        this.id = id;
        this.source = source;
        this.destination = source.destination();
        this.browses = source.isBrowse();
        this.onDemand = prefetch == 0;
        this.windowMessages = Math.max(1, prefetch);
        this.windowBytes = prefetchBytes;
        this.wanted = source.fetchesAtOnce();
    }

    /** Whether it fetches nothing ahead. */
    boolean isOnDemand() {
        return onDemand;
    }

    boolean isEmpty() {
        return buffered == 0;
    }

    void add(Delivery delivery) {
        if (buffered++ == 0) {
            head = delivery;
        } else {
            rest.add(delivery);
        }
    }

    Delivery take() {
        Delivery delivery = Objects.requireNonNull(head);
        head = --buffered == 0 ? null : rest.removeFirst();
        messages--;
        bytes -= delivery.size();
        return delivery;
    }

    void putBack(Delivery delivery) {
        if (head != null) {
            rest.addFirst(head);
        }
        head = delivery;
        buffered++;
        messages++;
        bytes += delivery.size();
    }

    /** The arguments of {@code consume}, with a full window of credit if it may fetch. */
    Map<String, @Nullable Object> startOn(WireChannel fresh, boolean mayFetch) {
        channel = fresh;
        Map<String, @Nullable Object> arguments = source.arguments();
        arguments.put("consumer", id);
        if (mayFetch && wanted && (!onDemand || handler != null)) {
            messages = windowMessages;
            bytes = windowBytes;
            arguments.put("messages", messages);
            arguments.put("bytes", bytes);
        }
        return arguments;
    }

    void started(Answer consume) {
        established = true;
        queueId = source.outlivesWire() ? consume.number("queue-id") : 0;
    }

    /** Refills the window once half of it has been used. */
    void topUp() {
        if (channel != null && !closed && (messages <= windowMessages / 2 || bytes <= windowBytes / 2)) {
            long moreMessages = Math.max(0, windowMessages - messages);
            long moreBytes = Math.max(0, windowBytes - bytes);
            channel.tell("credit", Map.of("consumer", id, "messages", moreMessages, "bytes", moreBytes));
            messages += moreMessages;
            bytes += moreBytes;
        }
    }

    /** The broker has taken back the unused credit. */
    void creditRevoked() {
        messages = buffered;
        bytes = head == null
                ? 0
                : head.size() + rest.stream().mapToLong(Delivery::size).sum();
    }

    /** The broker has taken back everything. */
    void clear() {
        head = null;
        rest.clear();
        buffered = 0;
        creditRevoked();
    }
}
