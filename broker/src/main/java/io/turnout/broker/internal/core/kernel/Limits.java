package io.turnout.broker.internal.core.kernel;

/**
 * The bounds and defaults that the core works within.
 *
 * @param memoryBytes the byte budget: past it, publishers wait
 * @param maxDeliveries how often a JMS consumer gets a message before it is dead-lettered
 * @param autoCreateQueues whether a JMS queue is made on first use
 * @param maxChannels for each connection
 * @param maxFailedLogins for each address
 * @param consumerTimeoutMillis how long a delivery may stay unacknowledged, or 0 for ever
 */
public record Limits(
        long memoryBytes,
        long maxMessageBytes,
        long maxTransactionBytes,
        int maxDeliveries,
        boolean autoCreateQueues,
        int maxHeaderBytes,
        int maxConnections,
        int maxChannels,
        int maxQueues,
        int maxFailedLogins,
        long handshakeMillis,
        long consumerTimeoutMillis,
        int heartbeatSeconds) {}
