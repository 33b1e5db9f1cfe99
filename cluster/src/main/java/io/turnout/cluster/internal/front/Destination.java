package io.turnout.cluster.internal.front;

import io.netty.channel.ChannelHandler;
import io.netty.channel.socket.SocketChannel;
import java.util.concurrent.CompletableFuture;

/** The leader, as a place to take clients to. */
public interface Destination {
    /** Gives the socket's last handler, or fails if the leader does not take clients now. */
    CompletableFuture<ChannelHandler> connect(SocketChannel socket);
}
