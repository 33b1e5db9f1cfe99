package io.turnout.jms.internal.transport;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.netty.resolver.NoopAddressResolverGroup;
import io.turnout.jms.internal.url.Endpoint;
import java.io.EOFException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Reaches one address of a broker's host over TCP, with or without TLS. */
@SuppressWarnings("FutureReturnValueIgnored") // Every failure of the socket reaches the receiver through the pipeline.
record SocketRoute(
        Endpoint endpoint, InetAddress address, @Nullable SslContext tls, int timeoutMillis)
        implements Transport.Route {

    @Override
    @SuppressWarnings("deprecation") // Applications often impose Netty 4.1, which lacks the replacement.
    public void open(EventLoop loop, Transport.Receiver receiver) {
        ChannelFactory<Channel> sockets = ClientThreads::newSocket;
        new Bootstrap()
                .group(loop)
                .channelFactory(sockets)
                .resolver(NoopAddressResolverGroup.INSTANCE)
                .option(ChannelOption.TCP_NODELAY, true)
                .option(ChannelOption.SO_KEEPALIVE, true)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, timeoutMillis)
                .option(ChannelOption.RCVBUF_ALLOCATOR, new AdaptiveRecvByteBufAllocator(1024, 16 << 10, 256 << 10))
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        if (tls != null) {
                            SslHandler handler = tls.newHandler(channel.alloc(), endpoint.host(), endpoint.port());
                            handler.setHandshakeTimeoutMillis(timeoutMillis);
                            channel.pipeline().addLast(handler);
                        }
                        channel.pipeline().addLast(new Stream(channel, receiver));
                    }
                })
                .connect(new InetSocketAddress(address, endpoint.port()))
                .addListener(connect -> {
                    if (!connect.isSuccess()) {
                        receiver.closed(connect.cause());
                    }
                });
    }

    @Override
    public String toString() {
        return endpoint.toString();
    }

    private static final class Stream extends ChannelInboundHandlerAdapter implements Transport {
        private final Channel channel;
        private final Receiver receiver;

        Stream(Channel channel, Receiver receiver) {
            this.channel = channel;
            this.receiver = receiver;
        }

        @Override
        public ByteBuf allocate(int bytes) {
            return channel.alloc().ioBuffer(bytes);
        }

        @Override
        public void write(ByteBuf bytes) {
            channel.write(bytes, channel.voidPromise());
        }

        @Override
        public void flush() {
            channel.flush();
        }

        @Override
        public void close() {
            channel.close();
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            receiver.opened(this);
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof SslHandshakeCompletionEvent handshake && !handshake.isSuccess()) {
                receiver.closed(handshake.cause());
            }
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object bytes) {
            receiver.read((ByteBuf) bytes);
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            receiver.closed(cause);
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            receiver.closed(new EOFException("the other end closed the socket"));
        }
    }
}
