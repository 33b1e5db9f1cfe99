package io.turnout.broker.internal.connection;

import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.transport.Outbox;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Holds a connection's consumers back while its socket, or the broker's memory, cannot take more. */
public final class Congestion {
    /** While memory is exhausted, a session with so many unacknowledged deliveries gets no more. */
    private static final int MAX_OUTSTANDING_WHEN_EXHAUSTED = 10_000;

    private final Outbox outbox;
    private final MemoryBudget memory;
    private final Set<Consumer> waiting = new LinkedHashSet<>();
    private final Runnable relieve = this::relieve;
    private boolean awaitsSettlement;

    public Congestion(Outbox outbox, MemoryBudget memory) {
        this.outbox = outbox;
        this.memory = memory;
    }

    /** Whether the consumer must wait. If so, it is woken when that may be over. */
    public boolean holdsBack(Consumer consumer, int outstanding) {
        boolean starved = isHoarding(outstanding);
        if (starved) {
            awaitsSettlement = true;
            memory.watch(relieve);
        }
        boolean held = starved || outbox.isCongested();
        if (held) {
            waiting.add(consumer);
        }
        return held;
    }

    /** Whether someone with so many unacknowledged deliveries must settle some before getting more. */
    public boolean isHoarding(int outstanding) {
        return memory.isExhausted()
                && (outstanding >= MAX_OUTSTANDING_WHEN_EXHAUSTED || (outstanding > 0 && memory.isFullOfBookkeeping()));
    }

    public boolean isHolding(Consumer consumer) {
        return waiting.contains(consumer);
    }

    public void forget(Consumer consumer) {
        waiting.remove(consumer);
    }

    /** Wakes those who were held back for their unacknowledged deliveries, of which there may now be fewer. */
    public void reviewHoarders() {
        if (awaitsSettlement) {
            relieve();
        }
    }

    /** The first to be woken may fill the socket again by itself, so they take turns at being first. */
    public void relieve() {
        List<Consumer> woken = new ArrayList<>(waiting);
        Collections.rotate(woken, -1);
        stop();
        woken.forEach(Consumer::wake);
    }

    public void stop() {
        awaitsSettlement = false;
        waiting.clear();
        memory.unwatch(relieve);
    }
}
