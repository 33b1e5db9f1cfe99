package io.turnout.broker.internal.server;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;

/** Netty's frame decoder, with what it holds counted. */
final class WebSocketDecoder extends WebSocket13FrameDecoder {
    /** Qpid JMS fills frames up to 1 MiB, however small the AMQP frames in them are. */
    static final WebSocketDecoderConfig CONFIG = WebSocketDecoderConfig.newBuilder()
            .maxFramePayloadLength(1 << 20)
            .closeOnProtocolViolation(false)
            .build();

    private final PartialFrameBudget budget;
    private int heldBytes;

    WebSocketDecoder(PartialFrameBudget budget) {
        super(CONFIG);
        this.budget = budget;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) throws Exception {
        super.channelRead(context, bytes);
        if (!hold(actualReadableBytes())) {
            throw new CorruptedWebSocketFrameException(
                    WebSocketCloseStatus.TRY_AGAIN_LATER,
                    "Partly received WebSocket frames take a quarter of memory; try again");
        }
    }

    @Override
    protected void handlerRemoved0(ChannelHandlerContext context) {
        hold(0);
    }

    private boolean hold(int bytes) {
        int before = heldBytes;
        heldBytes = bytes;
        return budget.change(before, bytes);
    }
}
