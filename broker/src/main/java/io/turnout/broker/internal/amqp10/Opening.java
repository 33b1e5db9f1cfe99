package io.turnout.broker.internal.amqp10;

import io.turnout.broker.internal.amqp10.node.Capabilities;
import io.turnout.broker.internal.amqp10.wire.Fault;
import io.turnout.broker.internal.amqp10.wire.Wire;
import io.turnout.broker.internal.connection.Heartbeats;
import io.turnout.broker.internal.connection.Product;
import io.turnout.broker.internal.core.kernel.Limits;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.Clients;
import io.turnout.internal.mapping.WireNames;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.Open;

/** What a client's open asks for, and the broker's answer to it. */
record Opening(Open asked, Limits limits) {
    private static final String CONTAINER_ID = "turnout";
    private static final String VHOST_PREFIX = "vhost:";
    private static final long MIN_IDLE_MILLIS = 100;

    /** Tells the client that a close follows, so that it does not take the connection for open. */
    static Open refusal() {
        return new Open()
                .setContainerId(CONTAINER_ID)
                .setProperties(Map.of(Symbol.valueOf("amqp:connection-establishment-failed"), true));
    }

    void check() {
        if (asked.getMaxFrameSize() < Wire.MIN_FRAME_BYTES) {
            throw new Fault(AmqpError.INVALID_FIELD, "max-frame-size must be at least " + Wire.MIN_FRAME_BYTES);
        }
        if (asked.getIdleTimeout() > 0 && asked.getIdleTimeout() < MIN_IDLE_MILLIS) {
            throw new Fault(AmqpError.INVALID_FIELD, "idle-time-out must be 0, or at least " + MIN_IDLE_MILLIS + " ms");
        }
    }

    String vhost() {
        String hostname = Objects.requireNonNullElse(asked.getHostname(), "");
        return hostname.startsWith(VHOST_PREFIX) ? hostname.substring(VHOST_PREFIX.length()) : "/";
    }

    /** The container's ID is its JMS client ID. It is the only one with that ID if it asks to be. */
    void identify(Client client) {
        Clients clients = client.realm().clients();
        if (Capabilities.has(asked.getDesiredCapabilities(), Capabilities.SOLE_CONNECTION)) {
            clients.claimClientId(client, asked.getContainerId());
        } else {
            clients.shareClientId(client, asked.getContainerId());
        }
    }

    int maxFrameBytes() {
        return (int) Math.min(asked.getMaxFrameSize(), Wire.MAX_FRAME_BYTES);
    }

    int channelMax() {
        return Math.min(asked.getChannelMax(), limits.maxChannels() - 1);
    }

    /** The broker waits twice as long as it says, as the specification advises. */
    void start(Heartbeats heartbeats) {
        long patience = 2 * idleMillis();
        long tick = LongStream.of(asked.getIdleTimeout() / 3, patience / 4)
                .filter(millis -> millis > 0)
                .min()
                .orElse(0);
        heartbeats.start(tick, patience);
    }

    Open answer() {
        return new Open()
                .setContainerId(CONTAINER_ID)
                .setMaxFrameSize(Wire.MAX_FRAME_BYTES)
                .setChannelMax(channelMax())
                .setIdleTimeout(idleMillis())
                .setOfferedCapabilities(
                        Capabilities.SOLE_CONNECTION,
                        Capabilities.ANONYMOUS_RELAY,
                        Capabilities.DELAYED_DELIVERY,
                        Capabilities.SHARED_SUBSCRIPTIONS)
                .setProperties(Map.of(
                        Symbol.valueOf("product"), Product.NAME,
                        Symbol.valueOf("version"), Product.VERSION,
                        Symbol.valueOf("platform"), "Java",
                        Symbol.valueOf("topic-prefix"), WireNames.TOPIC_REPLY_PREFIX));
    }

    private long idleMillis() {
        return limits.heartbeatSeconds() * 1000L;
    }
}
