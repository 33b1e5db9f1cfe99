package io.turnout.cluster.internal.front;

import io.netty.channel.socket.SocketChannel;
import io.turnout.broker.BrokerConfig;
import io.turnout.broker.TlsConfig;
import io.turnout.broker.internal.server.EventLoops;
import io.turnout.broker.internal.server.Listeners;
import io.turnout.broker.internal.server.Port;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A node's AMQP ports, which stay open whoever leads. */
public final class Front implements Closeable {
    /** A client is kept waiting through an election, but not for so long that it cannot try another node. */
    private static final Duration ELECTION_PATIENCE = Duration.ofSeconds(5);

    private final BrokerConfig config;
    private final EventLoops loops;
    private final Listeners listeners;
    private volatile @Nullable Destination destination;
    private volatile Duration patience;

    public Front(BrokerConfig config) {
        this.config = config;
        this.patience = config.handshakeTimeout();
        this.loops = EventLoops.withoutCore(config.ioThreads());
        this.listeners = new Listeners(config, loops, this::receive);
    }

    public void open() throws IOException {
        TlsConfig tls = config.tls();
        if (tls != null) {
            listeners.openTls(config.host(), tls);
        }
        if (config.plainPortOpen()) {
            listeners.openPlain(config.host(), config.port());
        }
    }

    /** Whoever opens another port for this node adds that. */
    public List<Port> ports() {
        return listeners.ports();
    }

    public OptionalInt port(String protocol) {
        return ports().stream()
                .filter(port -> port.protocol().equals(protocol))
                .mapToInt(Port::number)
                .findAny();
    }

    /** Where new clients go from now on. With null they wait. */
    public void routeTo(@Nullable Destination leader) {
        destination = leader;
        if (leader != null) {
            patience = ELECTION_PATIENCE;
        }
    }

    public boolean isReady() {
        return listeners.isOpen() && destination != null;
    }

    public void stopListening() {
        listeners.close();
    }

    @Override
    public void close() {
        stopListening();
        loops.stop();
    }

    private Reception receive(SocketChannel socket) {
        return new Reception(socket, () -> destination, config.handshakeTimeout(), patience);
    }
}
