package io.turnout.broker.internal.server;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Bounds the WebSocket frames that have partly arrived. Netty hands a frame on only when it is whole, so no other
 * budget sees them. Every socket's event loop uses it.
 */
final class PartialFrameBudget {
    private static final long MIN_ALLOWANCE_BYTES = 16 << 20;

    /** So much is always granted, so that those who hoard cannot shut out clients with small messages. */
    private static final int TRICKLE_BYTES = 16 * 1024;

    private final long allowanceBytes;
    private final AtomicLong heldBytes = new AtomicLong();

    PartialFrameBudget(long memoryBytes) {
        allowanceBytes = Math.max(memoryBytes / 4, MIN_ALLOWANCE_BYTES);
    }

    /** Notes a change in what one connection holds, and says whether it may keep that. */
    boolean change(int fromBytes, int toBytes) {
        long allBytes = heldBytes.addAndGet((long) toBytes - fromBytes);
        return allBytes <= allowanceBytes || toBytes <= Math.max(fromBytes, TRICKLE_BYTES);
    }
}
