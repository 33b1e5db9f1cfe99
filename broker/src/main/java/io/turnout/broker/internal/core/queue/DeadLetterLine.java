package io.turnout.broker.internal.core.queue;

import java.util.ArrayDeque;

/** Dead-letters a queue's entries in the order of their deaths, although some must first be read from the log. */
final class DeadLetterLine {
    private static final int READ_AT_ONCE = 256;

    private record Death(Entry entry, DeathReason reason) {}

    private final ArrayDeque<Death> line = new ArrayDeque<>(0);
    private final Queue queue;
    private final QueueHost host;
    private final Bodies bodies;

    DeadLetterLine(Queue queue, QueueHost host, Bodies bodies) {
        this.queue = queue;
        this.host = host;
        this.bodies = bodies;
    }

    /** Whether deaths that can be put off should be. The queue is woken before that changes. */
    boolean isLong() {
        return line.size() >= 2 * READ_AT_ONCE;
    }

    void add(Entry entry, DeathReason reason) {
        if (line.isEmpty()) {
            if (entry.message != null) {
                send(entry, reason);
                return;
            }
            queue.wake();
        }
        line.add(new Death(entry, reason));
        bodies.relieve(entry);
    }

    /** Sends those at the front that are in memory, and asks for the next. Every read wakes the queue. */
    void advance() {
        while (!line.isEmpty() && (line.element().entry().message != null || queue.isDeleted())) {
            Death death = line.remove();
            send(death.entry(), death.reason());
        }
        if (!line.isEmpty() && line.element().entry().isCold()) {
            new ReadBatch(bodies, READ_AT_ONCE)
                    .fillFrom(line.stream().map(Death::entry))
                    .read(queue.dispatcher()::rouse);
        }
    }

    private void send(Entry entry, DeathReason reason) {
        bodies.kernel().log().atomically(() -> {
            if (!queue.isDeleted()) {
                host.deadLetter(queue, entry.message(), reason);
            }
            queue.settle(entry);
        });
    }
}
