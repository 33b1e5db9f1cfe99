package io.turnout.broker.internal.core.access;

/** The most that one vhost may hold. As in RabbitMQ, 0 allows none and a negative number any. */
public record VhostLimits(String vhost, int maxConnections, int maxQueues) {
    public static VhostLimits none(String vhost) {
        return new VhostLimits(vhost, -1, -1);
    }
}
