package io.turnout.broker.internal.server;

import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import io.turnout.broker.internal.transport.Peer;
import java.net.InetSocketAddress;

/**
 * What a client's socket says about it.
 *
 * @param ownAddress the broker's end
 * @param secure whether a TLS handshake has succeeded
 */
public record Origin(Peer peer, String ownAddress, boolean secure) {
    public static Origin of(SocketChannel socket) {
        InetSocketAddress remote = socket.remoteAddress();
        SslHandler tls = socket.pipeline().get(SslHandler.class);
        boolean secure = tls != null && tls.handshakeFuture().isSuccess();
        Peer peer = new Peer(
                NetUtil.toSocketAddressString(remote),
                remote.getAddress().isLoopbackAddress(),
                secure ? Tls.commonName(tls) : null);
        return new Origin(peer, NetUtil.toSocketAddressString(socket.localAddress()), secure);
    }
}
