package io.turnout.broker.internal.server;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.turnout.broker.internal.transport.Peer;
import io.turnout.broker.internal.transport.Transport;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A client's socket. When its event loop is also the core's, bytes are handled where they are read. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close reaches exceptionCaught or channelInactive.
final class SocketTransport extends ChannelInboundHandlerAdapter implements Transport {
    private static final Logger LOG = LoggerFactory.getLogger(SocketTransport.class);

    /** An I/O thread reads no further ahead of the core than this, since the byte budget cannot see those bytes. */
    private static final int MAX_UNHANDLED_BYTES = 512 * 1024;

    private final SocketChannel channel;
    private final CoreLoop core;
    private final Greeting endpoint;
    private final AtomicLong unsentBytes = new AtomicLong();
    private volatile Origin origin;
    private boolean reading = true;
    private int unhandledBytes;

    SocketTransport(SocketChannel channel, CoreLoop core, Function<Transport, Greeting> endpoints) {
        this.channel = channel;
        this.core = core;
        this.origin = Origin.of(channel);
        this.endpoint = endpoints.apply(this);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        onCore(endpoint::opened);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess()) {
            origin = Origin.of(channel);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf in = (ByteBuf) message;
        int bytes = in.readableBytes();
        countUnhandled(bytes);
        boolean taken = onCore(() -> {
            try {
                endpoint.read(in);
            } finally {
                in.release();
                countUnhandled(-bytes);
            }
        });
        if (!taken) {
            in.release();
        }
    }

    // These two can fire inside a write or a close that the core is making, so they are always queued.

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            core.execute(endpoint::writable);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        core.execute(endpoint::closed);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("The connection from {} broke", peer().address(), cause);
        close();
    }

    @Override
    public String ownAddress() {
        return origin.ownAddress();
    }

    @Override
    public boolean isSecure() {
        return origin.secure();
    }

    @Override
    public Peer peer() {
        return origin.peer();
    }

    @Override
    public ByteBuf allocate(int bytes) {
        return channel.alloc().ioBuffer(bytes);
    }

    @Override
    public void write(ByteBuf bytes) {
        int capacity = bytes.capacity();
        unsentBytes.addAndGet(capacity);
        channel.write(bytes).addListener(written -> {
            unsentBytes.addAndGet(-capacity);
            if (!written.isSuccess()) {
                close();
            }
        });
    }

    @Override
    public long unsentBytes() {
        return unsentBytes.get();
    }

    @Override
    public void flush() {
        channel.flush();
    }

    @Override
    public boolean isWritable() {
        return channel.isWritable();
    }

    @Override
    public synchronized void setReading(boolean nowReading) {
        reading = nowReading;
        steerReading();
    }

    @Override
    public void close() {
        channel.close();
    }

    @Override
    public void closeAfterWrites() {
        // A listener can run inside the flush, where Netty would drop the farewell that closing a WebSocket writes.
        channel.writeAndFlush(Unpooled.EMPTY_BUFFER)
                .addListener(written -> channel.eventLoop().execute(this::close));
    }

    private synchronized void countUnhandled(int change) {
        unhandledBytes += change;
        steerReading();
    }

    private void steerReading() {
        channel.config().setAutoRead(reading && unhandledBytes < MAX_UNHANDLED_BYTES);
    }

    private boolean onCore(Runnable task) {
        if (!core.isCurrentThread()) {
            return core.submit(task);
        }
        core.run(task);
        return true;
    }
}
