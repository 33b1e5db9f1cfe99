package io.turnout.broker.internal.core.operator;

import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.queue.DeathReason;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Removes a page of messages from a queue, and hands them to the operator. */
public final class Take extends Visit {
    private final boolean reject;
    private final Consumer<List<Sighting>> whenDone;
    private final List<Sighting> taken = new ArrayList<>();
    private long bytes;

    private Take(Kernel kernel, Queue queue, Choice choice, boolean reject, Consumer<List<Sighting>> whenDone) {
        super(kernel, queue, Role.OPERATOR, choice);
        this.reject = reject;
        this.whenDone = whenDone;
    }

    /** Rejected messages go to the queue's dead-letter exchange, if it has one. */
    public static void start(
            Kernel kernel, Queue queue, Choice choice, boolean reject, Consumer<List<Sighting>> whenDone) {
        new Take(kernel, queue, choice, reject, whenDone).start();
    }

    @Override
    boolean isSated() {
        return bytes >= Browse.PAGE_BYTES;
    }

    @Override
    void visit(Entry entry) {
        taken.add(Sighting.of(entry));
        bytes += entry.message().content().size();
        if (reject) {
            queue().discard(entry, DeathReason.REJECTED);
        } else {
            queue().settle(entry);
        }
    }

    @Override
    void end() {
        whenDone.accept(taken);
    }
}
