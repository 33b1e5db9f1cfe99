package io.turnout.cluster.internal.front;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds a new client until the leader takes it. It waits for the first bytes, since only then is TLS settled. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed close reaches channelInactive, and the rest cannot fail.
final class Reception extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Reception.class);
    private static final long RETRY_MILLIS = 50;

    private final SocketChannel socket;
    private final Supplier<@Nullable Destination> leader;
    private final Duration patience;
    private final Queue<ByteBuf> early = new ArrayDeque<>(2);
    private Future<?> deadline;

    /**
     * @param handshake how long the client may take to send anything
     * @param patience how long it is then kept waiting for a leader
     */
    Reception(SocketChannel socket, Supplier<@Nullable Destination> leader, Duration handshake, Duration patience) {
        this.socket = socket;
        this.leader = leader;
        this.patience = patience;
        this.deadline = closeAfter(socket, handshake);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        early.add((ByteBuf) bytes);
        if (early.size() == 1) {
            socket.config().setAutoRead(false);
            deadline.cancel(false);
            deadline = closeAfter(socket, patience);
            // Later, since the handler that has passed these bytes on may be leaving the pipeline.
            socket.eventLoop().execute(() -> connect(context));
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("The connection from {} broke", socket.remoteAddress(), cause);
        socket.close();
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        deadline.cancel(false);
        while (!early.isEmpty()) {
            early.remove().release();
        }
    }

    private void connect(ChannelHandlerContext context) {
        Destination destination = leader.get();
        if (!socket.isActive()) {
            return;
        }
        if (destination == null) {
            retry(context);
            return;
        }
        destination
                .connect(socket)
                .whenCompleteAsync(
                        (handler, refusal) -> {
                            if (refusal != null) {
                                retry(context);
                            } else if (socket.isActive()) {
                                handOver(context, handler);
                            }
                        },
                        socket.eventLoop());
    }

    private void retry(ChannelHandlerContext context) {
        socket.eventLoop().schedule(() -> connect(context), RETRY_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void handOver(ChannelHandlerContext context, ChannelHandler handler) {
        socket.pipeline().addLast(handler);
        socket.config().setAutoRead(true);
        context.fireChannelActive();
        while (!early.isEmpty()) {
            context.fireChannelRead(early.remove());
        }
        socket.pipeline().remove(this);
    }

    private static Future<?> closeAfter(SocketChannel socket, Duration time) {
        return socket.eventLoop().schedule(() -> socket.close(), time.toMillis(), TimeUnit.MILLISECONDS);
    }
}
