package io.turnout.broker.internal.server;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What needs a client that stops at an exact byte, which a real socket's buffers would hide. */
class WebSocketStreamTest {
    private static final int MEBIBYTE = 1 << 20;

    private final List<String> sent = new ArrayList<>();
    private final List<ChannelPromise> unsent = new ArrayList<>();
    private final EmbeddedChannel stalled = new EmbeddedChannel(new StalledSocket(), new WebSocketStream());
    private final PartialFrameBudget budget = new PartialFrameBudget(0);

    @Test
    void eachHeaderAndFrameIsAMessageAndAWriteIsDoneWhenItsLastHasLeft() {
        List<String> parts = List.of("414d515003010000", "0000000902010000ff", "0000000802000000");
        ByteBuf bytes = Unpooled.wrappedBuffer(HexFormat.of().parseHex(String.join("", parts)));

        ChannelFuture write = stalled.writeAndFlush(bytes);
        unsent.get(0).setSuccess();
        unsent.get(1).setSuccess();
        assertThat(write.isDone(), is(false));
        unsent.get(2).setSuccess();

        assertThat(write.isSuccess(), is(true));
        assertThat(sent, is(parts));
        assertThat(bytes.refCnt(), is(0));
    }

    @Test
    void pingsThatComeWhileAPongCannotLeaveGetOneAnswer() {
        for (int ping = 1; ping <= 9; ping++) {
            stalled.writeInbound(new PingWebSocketFrame(Unpooled.buffer().writeByte(ping)));
        }
        unsent.get(0).setSuccess();

        assertThat(sent, contains("01", "09"));
    }

    @Test
    void aClientThatDoesNotReadIsStillClosedAtOnce() {
        assertThat(stalled.pipeline().close().isSuccess(), is(true));
    }

    @Test
    void partialFramesShareAnAllowanceThatLeavesRoomForSmallOnes() {
        List<EmbeddedChannel> hoarders =
                Stream.generate(() -> holding(MEBIBYTE - 1)).limit(16).toList();
        hoarders.forEach(hoarder -> assertThat(hoarder.outboundMessages(), is(empty())));

        EmbeddedChannel refused = holding(20_000);
        assertThat(refused.<CloseWebSocketFrame>readOutbound().statusCode(), is(1013));
        assertThat(holding(16_000).isOpen(), is(true));

        hoarders.get(0).finishAndReleaseAll();
        assertThat(holding(20_000).isOpen(), is(true));
    }

    private EmbeddedChannel holding(int bytes) {
        EmbeddedChannel channel =
                new EmbeddedChannel(new WebSocketDecoder(budget), new WebSocketStream(), new ClosingOnFault());
        channel.writeInbound(Unpooled.buffer()
                .writeShort(0x82ff)
                .writeLong(MEBIBYTE)
                .writeInt(0)
                .writeZero(bytes));
        return channel;
    }

    private final class StalledSocket extends ChannelOutboundHandlerAdapter {
        @Override
        public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
            WebSocketFrame frame = (WebSocketFrame) message;
            sent.add(ByteBufUtil.hexDump(frame.content()));
            frame.release();
            unsent.add(promise);
        }
    }

    private static final class ClosingOnFault extends ChannelInboundHandlerAdapter {
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            var unused = context.close();
        }
    }
}
