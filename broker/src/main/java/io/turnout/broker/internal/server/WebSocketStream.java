package io.turnout.broker.internal.server;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import org.jspecify.annotations.Nullable;

/** Makes an open WebSocket look like a plain socket to the handler behind it. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails makes those after it fail, and they are watched.
final class WebSocketStream extends ChannelDuplexHandler {
    private static final int AMQP = 'A' << 24 | 'M' << 16 | 'Q' << 8 | 'P';

    /** The size of a protocol header, and of the smallest frame. */
    private static final int HEADER_BYTES = 8;

    private byte @Nullable [] unansweredPing;
    private boolean pongUnsent;
    private boolean closing;

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        WebSocketFrame frame = (WebSocketFrame) message;
        try {
            if (!closing) {
                read(context, frame);
            }
        } finally {
            frame.release();
        }
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        ByteBuf bytes = (ByteBuf) message;
        if (!bytes.isReadable()) {
            context.write(bytes, promise);
            return;
        }
        for (int length = nextLength(bytes); length < bytes.readableBytes(); length = nextLength(bytes)) {
            context.write(new BinaryWebSocketFrame(bytes.readRetainedSlice(length)));
        }
        context.write(new BinaryWebSocketFrame(bytes), promise);
    }

    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        sayGoodbye(context, WebSocketCloseStatus.NORMAL_CLOSURE, "");
        context.close(promise);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof CorruptedWebSocketFrameException fault) {
            sayGoodbye(context, fault.closeStatus(), String.valueOf(fault.getMessage()));
        }
        context.fireExceptionCaught(cause);
    }

    private void read(ChannelHandlerContext context, WebSocketFrame frame) {
        if (frame instanceof BinaryWebSocketFrame || frame instanceof ContinuationWebSocketFrame) {
            context.fireChannelRead(frame.content().retain());
        } else if (frame instanceof PingWebSocketFrame) {
            unansweredPing = ByteBufUtil.getBytes(frame.content());
            answerPing(context);
        } else if (frame instanceof TextWebSocketFrame) {
            sayGoodbye(context, WebSocketCloseStatus.INVALID_MESSAGE_TYPE, "AMQP goes in binary frames, not text");
            context.close();
        } else if (frame instanceof CloseWebSocketFrame) {
            context.channel().close();
        }
    }

    /** Only the latest ping needs an answer, so a client that pings and never reads piles up nothing. */
    private void answerPing(ChannelHandlerContext context) {
        byte[] ping = unansweredPing;
        if (ping != null && !pongUnsent && !closing) {
            unansweredPing = null;
            pongUnsent = true;
            context.writeAndFlush(new PongWebSocketFrame(Unpooled.wrappedBuffer(ping)))
                    .addListener(sent -> {
                        pongUnsent = false;
                        answerPing(context);
                    });
        }
    }

    /** Nothing waits for this frame to leave, since a client that does not read must be cut off all the same. */
    private void sayGoodbye(ChannelHandlerContext context, WebSocketCloseStatus status, String why) {
        if (!closing) {
            closing = true;
            context.writeAndFlush(new CloseWebSocketFrame(status, why));
        }
    }

    /**
     * Each AMQP 1.0 protocol header or frame gets a message of its own, because Qpid JMS refuses one that is larger than
     * the AMQP frames that it asked for. Bytes that look like neither go as they are.
     */
    private static int nextLength(ByteBuf bytes) {
        if (bytes.readableBytes() <= HEADER_BYTES) {
            return bytes.readableBytes();
        }
        int start = bytes.getInt(bytes.readerIndex());
        if (start == AMQP) {
            return HEADER_BYTES;
        }
        return start < HEADER_BYTES ? bytes.readableBytes() : start;
    }
}
