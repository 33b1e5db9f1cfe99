package io.turnout.cluster.internal.front;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import io.turnout.broker.internal.server.Origin;
import io.turnout.cluster.internal.link.Notes;
import io.turnout.cluster.internal.link.Tunnel;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A follower's end of a forwarded client. It passes bytes both ways, each only as fast as the other side takes them. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close reaches exceptionCaught or channelInactive.
final class Forwarder extends ChannelInboundHandlerAdapter implements Tunnel.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Forwarder.class);

    private final SocketChannel socket;
    private final Tunnel tunnel;
    private final CompletableFuture<ChannelHandler> accepted = new CompletableFuture<>();

    Forwarder(SocketChannel socket, Tunnel tunnel) {
        this.socket = socket;
        this.tunnel = tunnel;
    }

    /** Tells the leader who is calling. Its first piece, which is empty, says that it takes the client. */
    CompletableFuture<ChannelHandler> introduce() {
        tunnel.send(Notes.write(Origin.of(socket)));
        socket.closeFuture().addListener(closed -> tunnel.finish());
        return accepted;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        try {
            tunnel.send(ByteBufUtil.getBytes(bytes));
        } finally {
            bytes.release();
        }
        steerReading();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("The connection from {} broke", socket.remoteAddress(), cause);
        socket.close();
    }

    @Override
    public void received(byte[] piece) {
        if (accepted.complete(this)) {
            tunnel.readOn();
        } else {
            socket.writeAndFlush(Unpooled.wrappedBuffer(piece)).addListener(written -> tunnel.readOn());
        }
    }

    @Override
    public void writable() {
        if (accepted.isDone()) {
            socket.eventLoop().execute(this::steerReading);
        }
    }

    @Override
    public void ended(@Nullable String fault) {
        if (accepted.completeExceptionally(new IOException(fault))) {
            return;
        }
        if (fault == null) {
            socket.writeAndFlush(Unpooled.EMPTY_BUFFER)
                    .addListener(written -> socket.eventLoop().execute(socket::close));
        } else {
            socket.close();
        }
    }

    private void steerReading() {
        socket.config().setAutoRead(tunnel.isWritable());
    }
}
