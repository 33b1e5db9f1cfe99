package io.turnout.broker.internal.server;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import io.turnout.broker.BrokerConfig;
import io.turnout.broker.TlsConfig;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The AMQP ports. */
public final class Listeners {
    private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

    private final EventLoops loops;
    private final Function<SocketChannel, ChannelHandler> handlers;
    private final Set<String> origins;
    private final PartialFrameBudget partialFrames;
    private final List<Channel> channels = new ArrayList<>();
    private final List<Port> ports = new CopyOnWriteArrayList<>();
    private int plainPort;
    private @Nullable Tls tls;
    private volatile boolean open = true;

    /** Each socket's handler gets its AMQP bytes, with TLS and WebSocket framing taken off. */
    public Listeners(BrokerConfig config, EventLoops loops, Function<SocketChannel, ChannelHandler> handlers) {
        this.loops = loops;
        this.handlers = handlers;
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

    @SuppressWarnings("FutureReturnValueIgnored") // It is the future that the listener was added to.
    public synchronized int openTls(String host, TlsConfig config) throws IOException {
        Tls started = new Tls(config);
        tls = started;
        return listen("amqp/ssl", host, config.port(), socket -> {
            String client = NetUtil.toSocketAddressString(socket.remoteAddress());
            SslHandler handler = started.newHandler(socket.alloc());
            handler.handshakeFuture().addListener(handshake -> {
                if (handshake.cause() instanceof SSLException failure) {
                    String why = String.valueOf(failure.getMessage()).replaceAll("[^ -~]", "?");
                    LOG.warn("The TLS handshake with {} failed: {}", client, why);
                }
            });
            socket.pipeline().addLast(handler);
            serve(socket);
        });
    }

    public boolean isOpen() {
        return open;
    }

    public List<Port> ports() {
        return ports;
    }

    public synchronized void close() {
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
        socket.pipeline().addLast(new HttpDetector(origins, partialFrames), handlers.apply(socket));
    }
}
