package io.turnout.broker.internal.server;

import io.netty.channel.Channel;
import io.netty.channel.socket.SocketChannel;
import io.turnout.broker.TlsConfig;
import io.turnout.broker.internal.transport.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The AMQP ports. */
public final class Listeners {
    private final EventLoops loops;
    private final CoreLoop core;
    private final Function<Transport, Greeting> endpoints;
    private final List<Channel> channels = new ArrayList<>();
    private int plainPort;
    private @Nullable Tls tls;
    private volatile boolean open = true;

    Listeners(EventLoops loops, CoreLoop core, Function<Transport, Greeting> endpoints) {
        this.loops = loops;
        this.core = core;
        this.endpoints = endpoints;
    }

    /** Opens the port without TLS, unless it is open, and returns its number. */
    public synchronized int openPlain(String host, int port) throws IOException {
        if (plainPort == 0) {
            plainPort = listen(host, port, this::serve);
        }
        return plainPort;
    }

    public synchronized int openTls(String host, TlsConfig config) throws IOException {
        Tls started = new Tls(config);
        tls = started;
        return listen(host, config.port(), socket -> {
            socket.pipeline().addLast(started.newHandler(socket.alloc()));
            serve(socket);
        });
    }

    public boolean isOpen() {
        return open;
    }

    synchronized void close() {
        open = false;
        channels.forEach(channel -> channel.close().awaitUninterruptibly());
        if (tls != null) {
            tls.stop();
        }
    }

    private int listen(String host, int port, Consumer<SocketChannel> accepted) throws IOException {
        Channel channel = loops.listen(host, port, accepted);
        channels.add(channel);
        return ((InetSocketAddress) channel.localAddress()).getPort();
    }

    private void serve(SocketChannel socket) {
        socket.pipeline().addLast(new SocketTransport(socket, core, endpoints));
    }
}
