package io.turnout.broker.internal.core.kernel;

/**
 * The bounds and defaults that the core works within.
 *
 * @param memoryBytes the byte budget: past it, publishers wait
 * @param objectBytes for what clients declare and open
 * @param maxDeliveries how often a JMS consumer gets a message before it is dead-lettered
 * @param autoCreateQueues whether a JMS queue is made on first use
 * @param maxChannels for each connection
 * @param maxFailedLogins for each address
 * @param consumerTimeoutMillis how long a delivery may stay unacknowledged, or 0 for ever
 */
public record Limits(
        long memoryBytes,
        long objectBytes,
        long maxMessageBytes,
        long maxTransactionBytes,
        int maxDeliveries,
        boolean autoCreateQueues,
        int maxHeaderBytes,
        int maxHeaderDepth,
        int maxSelectorBytes,
        int maxSelectorDepth,
        int maxConnections,
        int maxChannels,
        int maxQueues,
        int maxFailedLogins,
        long handshakeMillis,
        long consumerTimeoutMillis,
        int heartbeatSeconds) {
    /** The largest body that there is memory for. One is held twice as it is put together, while others leave. */
    public long largestBodyBytes() {
        return Math.min(maxMessageBytes, memoryBytes / 3);
    }

    /** Why a body past {@link #largestBodyBytes} is refused. It starts with RabbitMQ's words, which clients match. */
    public String whyTooLarge(long bodyBytes) {
        boolean pastLimit = bodyBytes > maxMessageBytes;
        return "message size " + bodyBytes + " is larger than configured max size "
                + (pastLimit
                        ? maxMessageBytes + "; see max-message-size"
                        : largestBodyBytes() + ", a third of the broker's memory; raise memory, or the heap (-Xmx)");
    }
}
