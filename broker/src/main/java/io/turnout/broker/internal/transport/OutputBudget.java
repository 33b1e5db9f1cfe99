package io.turnout.broker.internal.transport;

import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.kernel.Kernel;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Bounds the memory of all output that has not left yet. Buffers have an allowance, past which only connections that
 * keep up get more; past twice that, none does. Large bodies have their own, which no single one exceeds. Clients that
 * have stopped reading are cut off, but only once others wait for what they hold.
 */
public final class OutputBudget {
    private static final long MIN_ALLOWANCE_BYTES = 16 << 20;

    /** A connection that holds no more than this is keeping up. */
    private static final long TRICKLE_BYTES = 96 * 1024;

    private static final long REVIEW_MILLIS = 5;
    private static final long IDLE_REVIEW_MILLIS = 200;

    private final Kernel kernel;
    private final long allowanceBytes;
    private final IdentityHashMap<byte[], Integer> readersByBody = new IdentityHashMap<>();
    private final Set<Outbox> holders = new LinkedHashSet<>();
    private final Set<Outbox> waiters = new LinkedHashSet<>();
    private final Set<Runnable> bodyWaiters = new LinkedHashSet<>();
    private final Deadline nextReview;
    private long bufferBytes;
    private long unsentBytes;
    private long bodyBytes;

    public OutputBudget(Kernel kernel) {
        this.kernel = kernel;
        this.allowanceBytes = Math.max(kernel.limits().memoryBytes() / 4, MIN_ALLOWANCE_BYTES);
        this.nextReview = new Deadline(kernel.timers(), this::review);
    }

    /** Notes a change in all of an outbox's buffers and in those that its transport has, and whether it holds any. */
    void count(Outbox outbox, long bufferChange, long unsentChange, boolean holding) {
        bufferBytes += bufferChange;
        unsentBytes += unsentChange;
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
            if (!bodyWaiters.isEmpty()) {
                reviewWithin(0);
            }
        }
    }

    /** Whether one more large body may be taken on. If not, the task runs when it is worth asking again. */
    boolean hasRoomForBody(Runnable retry) {
        boolean full = isFullOfBodies();
        if (full) {
            bodyWaiters.add(retry);
            reviewWithin(IDLE_REVIEW_MILLIS);
        }
        return !full;
    }

    // An outbox that one of the next three holds back is told when to ask again.

    boolean holdsBackDeliveries(Outbox outbox, long itsBufferBytes) {
        return waitIf(isPastAllowance(bufferBytes, itsBufferBytes), outbox);
    }

    /** Only what transports have counts here, since other buffers may be waiting behind this very body. */
    boolean holdsBackBodyFrames(Outbox outbox, long itsUnsentBytes) {
        return waitIf(isPastAllowance(unsentBytes, itsUnsentBytes), outbox);
    }

    /** Replies cannot wait, so the requests that would cause them do. */
    boolean holdsBackRequests(Outbox outbox) {
        return waitIf(isOverdrawn(bufferBytes) && !outbox.isIdle(), outbox);
    }

    private boolean isPastAllowance(long allBytes, long ownBytes) {
        return allBytes > allowanceBytes && (ownBytes > TRICKLE_BYTES || isOverdrawn(allBytes));
    }

    private boolean isOverdrawn(long allBytes) {
        return allBytes > 2 * allowanceBytes;
    }

    private boolean isFullOfBodies() {
        return bodyBytes > kernel.limits().memoryBytes() / 3;
    }

    private boolean waitIf(boolean held, Outbox outbox) {
        if (held) {
            waiters.add(outbox);
            reviewWithin(REVIEW_MILLIS);
        }
        return held;
    }

    private void charge(long bytes) {
        bodyBytes += bytes;
        kernel.memory().charge(bytes);
    }

    private void reviewWithin(long millis) {
        nextReview.noLaterThan(kernel.timers().now() + millis);
    }

    /** A socket does not say when its last bytes have left, so each is asked. */
    private void review() {
        List<Outbox> holding = List.copyOf(holders);
        holding.forEach(Outbox::recount);
        cutOffStalled(holding);
        List<Outbox> waiting = List.copyOf(waiters);
        List<Runnable> retries = List.copyOf(bodyWaiters);
        waiters.clear();
        bodyWaiters.clear();
        waiting.forEach(Outbox::retry);
        retries.forEach(Runnable::run);
    }

    private void cutOffStalled(List<Outbox> holding) {
        boolean buffersNeeded = isOverdrawn(bufferBytes) && waiters.stream().anyMatch(Outbox::isIdle);
        boolean bodiesNeeded = (isFullOfBodies() && !bodyWaiters.isEmpty())
                || (kernel.memory().isExhausted() && bodyBytes > kernel.limits().memoryBytes() / 10);
        long patienceMillis = kernel.limits().handshakeMillis();
        for (Outbox outbox : holding) {
            boolean needed = buffersNeeded || (bodiesNeeded && outbox.holdsBody());
            if ((needed && outbox.hasStalledFor(patienceMillis))
                    || (bodiesNeeded && outbox.hasKeptStillFor(patienceMillis))) {
                outbox.cutOff("the client read nothing for longer than handshake-timeout (" + patienceMillis
                        + " ms), while others needed its memory");
            }
        }
    }
}
