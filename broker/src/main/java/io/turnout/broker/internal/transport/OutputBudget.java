package io.turnout.broker.internal.transport;

import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.kernel.Kernel;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Bounds the memory of all output that has not left yet. Past an allowance, only connections that have sent everything
 * get more, and only small messages; past twice that, none does. Clients that have stopped reading are cut off once
 * they keep others waiting.
 */
public final class OutputBudget {
    private static final long MIN_ALLOWANCE_BYTES = 16 << 20;
    private static final long SMALL_MESSAGE_BYTES = 64 * 1024;
    private static final long REVIEW_MILLIS = 5;
    private static final long IDLE_REVIEW_MILLIS = 200;

    private final Kernel kernel;
    private final long allowanceBytes;
    private final Map<byte[], Integer> readersByBody = new IdentityHashMap<>();
    private final Set<Outbox> holders = new LinkedHashSet<>();
    private final Set<Outbox> waiters = new LinkedHashSet<>();
    private final Deadline nextReview;
    private long heldBytes;

    public OutputBudget(Kernel kernel) {
        this.kernel = kernel;
        this.allowanceBytes = Math.max(kernel.limits().memoryBytes() / 4, MIN_ALLOWANCE_BYTES);
        this.nextReview = new Deadline(kernel.timers(), this::review);
    }

    /** Notes a change in an outbox's buffers, and whether it now holds anything. */
    void count(Outbox outbox, long changeBytes, boolean holding) {
        heldBytes += changeBytes;
        if (holding) {
            holders.add(outbox);
            reviewWithin(IDLE_REVIEW_MILLIS);
        } else {
            holders.remove(outbox);
        }
    }

    /** A body outlives its message's place in the cache, so it is charged to the byte budget, once for all readers. */
    void hold(byte[] body) {
        if (readersByBody.merge(body, 1, Integer::sum) == 1) {
            charge(body.length);
        }
    }

    void release(byte[] body) {
        if (readersByBody.computeIfPresent(body, (same, readers) -> readers == 1 ? null : readers - 1) == null) {
            charge(-body.length);
        }
    }

    /** Whether a delivery of about that size must wait. If so, the outbox is told when to ask again. */
    boolean holdsBack(Outbox outbox, long likelyBytes) {
        boolean held = heldBytes > allowanceBytes
                && (heldBytes > 2 * allowanceBytes || likelyBytes > SMALL_MESSAGE_BYTES || holders.contains(outbox));
        if (held) {
            waiters.add(outbox);
            reviewWithin(REVIEW_MILLIS);
        }
        return held;
    }

    private void charge(long bytes) {
        heldBytes += bytes;
        kernel.memory().charge(bytes);
    }

    private void reviewWithin(long millis) {
        nextReview.noLaterThan(kernel.timers().now() + millis);
    }

    /** A socket does not say when its last bytes have left, so each is asked. */
    private void review() {
        List<Outbox> waiting = List.copyOf(waiters);
        waiters.clear();
        boolean needed = kernel.memory().isExhausted() || waiting.stream().anyMatch(Outbox::isIdle);
        long patienceMillis = kernel.limits().handshakeMillis();
        for (Outbox outbox : List.copyOf(holders)) {
            outbox.recount();
            if (needed && outbox.hasStalledFor(patienceMillis)) {
                outbox.cutOff("the client read nothing for longer than handshake-timeout (" + patienceMillis
                        + " ms), while others needed its memory");
            }
        }
        waiting.forEach(Outbox::relieve);
    }
}
