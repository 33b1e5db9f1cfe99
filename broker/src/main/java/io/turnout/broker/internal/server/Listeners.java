package io.turnout.broker.internal.server;

import io.netty.channel.Channel;
import io.netty.channel.socket.SocketChannel;
import io.turnout.broker.BrokerConfig;
import io.turnout.broker.TlsConfig;
import io.turnout.broker.internal.transport.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The AMQP ports. */
public final class Listeners {
    private final EventLoops loops;
    private final CoreLoop core;
    private final Function<Transport, Greeting> endpoints;
    private final Set<String> origins;
    private final PartialFrameBudget partialFrames;
    private final List<Channel> channels = new ArrayList<>();
    private final List<Port> ports = new CopyOnWriteArrayList<>();
    private int plainPort;
    private @Nullable Tls tls;
    private volatile boolean open = true;

    Listeners(BrokerConfig config, EventLoops loops, CoreLoop core, Function<Transport, Greeting> endpoints) {
        this.loops = loops;
        this.core = core;
        this.endpoints = endpoints;
        this.origins = config.webSocketOrigins();
        this.partialFrames = new PartialFrameBudget(config.memoryBytes());
    }

    /** Opens the port without TLS, unless it is open, and returns its number. */
    public synchronized int openPlain(String host, int port) throws IOException {
        if (plainPort == 0) {
            plainPort = listen("amqp", host, port, this::serve);
        }
        return plainPort;
    }

    public synchronized int openTls(String host, TlsConfig config) throws IOException {
        Tls started = new Tls(config);
        tls = started;
        return listen("amqp/ssl", host, config.port(), socket -> {
            socket.pipeline().addLast(started.newHandler(socket.alloc()));
            serve(socket);
        });
    }

    public boolean isOpen() {
        return open;
    }

    List<Port> ports() {
        return ports;
    }

    synchronized void close() {
        open = false;
        channels.forEach(channel -> channel.close().awaitUninterruptibly());
        if (tls != null) {
            tls.stop();
        }
    }

    private int listen(String protocol, String host, int port, Consumer<SocketChannel> accepted) throws IOException {
        Channel channel = loops.listen(host, port, accepted);
        channels.add(channel);
        int number = ((InetSocketAddress) channel.localAddress()).getPort();
        ports.add(new Port(protocol, host, number));
        return number;
    }

    private void serve(SocketChannel socket) {
        socket.pipeline()
                .addLast(new HttpDetector(origins, partialFrames), new SocketTransport(socket, core, endpoints));
    }
}
