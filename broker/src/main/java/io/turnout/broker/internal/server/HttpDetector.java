package io.turnout.broker.internal.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.Set;

/** Looks at a socket's first bytes, puts the WebSocket handshake in their way if they are HTTP, and leaves. */
final class HttpDetector extends ByteToMessageDecoder {
    private static final int TELLING_BYTES = 4;
    private static final Set<String> METHODS = Set.of("GET ", "HEAD", "POST", "PUT ", "PATC", "DELE", "OPTI");

    private final Set<String> origins;
    private final PartialFrameBudget budget;

    HttpDetector(Set<String> origins, PartialFrameBudget budget) {
        this.origins = origins;
        this.budget = budget;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (in.readableBytes() < TELLING_BYTES) {
            return;
        }
        if (METHODS.contains(in.toString(in.readerIndex(), TELLING_BYTES, US_ASCII))) {
            WebSocketUpgrade.addAfter(context, origins, budget);
        }
        context.pipeline().remove(this);
    }
}
