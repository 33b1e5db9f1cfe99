package io.turnout.broker.internal.core.message;

/**
 * How queues treat a message, worked out once on arrival.
 *
 * @param rank the priority (0 to 255), plus {@link #JMS_RANK} if it was sent through JMS
 * @param expiresAtMillis 0 for never
 * @param deliverAtMillis 0 for at once
 */
public record Handling(boolean persistent, int rank, long arrivedAtMillis, long expiresAtMillis, long deliverAtMillis) {
    public static final int JMS_RANK = 256;
}
