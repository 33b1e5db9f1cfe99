package io.turnout.broker.internal.core.queue;

import java.util.Arrays;

/** How far a consumer has looked in each lane. Nothing at or before its position is for that consumer. */
final class Cursor {
    private static final long[] START = {};

    private long[] positions = START;

    long position(int priority) {
        return priority < positions.length ? positions[priority] : 0;
    }

    void moveTo(int priority, long id) {
        if (priority >= positions.length) {
            positions = Arrays.copyOf(positions, priority + 1);
        }
        positions[priority] = id;
    }

    void reset() {
        positions = START;
    }
}
