package io.turnout.broker.internal.core.session;

import io.turnout.internal.amqp.AmqpException;
import java.util.List;
import java.util.Map;

/** The connection behind a client, as its protocol presents it. */
public interface Remote {
    /**
     * What an operator can see of a connection.
     *
     * @param properties what its client says of itself
     * @param blocked whether it is not being read, because it has published under an alarm
     */
    record Facts(
            String protocol,
            String ownAddress,
            boolean secure,
            int heartbeatSeconds,
            Map<String, Object> properties,
            boolean blocked,
            List<ChannelFacts> channels) {}

    /** A channel, which is also what a JMS or AMQP 1.0 session is. */
    record ChannelFacts(
            int number, int prefetch, int sharedPrefetch, int unacknowledged, boolean confirms, boolean transacted) {}

    /** Unique among the open connections. */
    String name();

    String peerAddress();

    Facts facts();

    /** Ends it from the broker's side. By the time it returns, {@link Clients#leave} has been called. */
    void evict(AmqpException reason);
}
