package io.turnout.broker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.turnout.internal.amqp.Frames;
import io.turnout.internal.amqp.Method;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.UnaryOperator;

/** The JDK's WebSocket client, keeping what it is sent. */
final class WebSocketClient implements WebSocket.Listener, AutoCloseable {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    final WebSocket socket;
    private final BlockingQueue<byte[]> messages = new LinkedBlockingQueue<>();
    private final BlockingQueue<byte[]> pongs = new LinkedBlockingQueue<>();
    private final CompletableFuture<Integer> closeStatus = new CompletableFuture<>();
    private final ByteBuf parts = Unpooled.buffer();
    private volatile boolean paused;

    WebSocketClient(int port, UnaryOperator<WebSocket.Builder> request) {
        socket = request.apply(HTTP.newWebSocketBuilder())
                .buildAsync(URI.create("ws://127.0.0.1:" + port + "/any/path"), this)
                .join();
    }

    void send(byte[] bytes) {
        socket.sendBinary(ByteBuffer.wrap(bytes), true).join();
    }

    void send(int channel, Method method) {
        ByteBuf frame = Unpooled.buffer();
        Frames.method(frame, channel, method);
        send(ByteBufUtil.getBytes(frame));
    }

    void pause() {
        paused = true;
    }

    void resume() {
        paused = false;
        socket.request(1);
    }

    byte[] nextMessage() throws InterruptedException {
        return messages.poll(TestBroker.PATIENCE_MILLIS, MILLISECONDS);
    }

    byte[] nextPong() throws InterruptedException {
        return pongs.poll(TestBroker.PATIENCE_MILLIS, MILLISECONDS);
    }

    int closeStatus() throws Exception {
        return closeStatus.get(TestBroker.PATIENCE_MILLIS, MILLISECONDS);
    }

    @Override
    public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
        parts.writeBytes(data);
        if (last) {
            messages.add(ByteBufUtil.getBytes(parts));
            parts.clear();
        }
        readOn(from);
        return null;
    }

    @Override
    public CompletionStage<?> onPong(WebSocket from, ByteBuffer data) {
        pongs.add(ByteBufUtil.getBytes(Unpooled.wrappedBuffer(data)));
        readOn(from);
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        closeStatus.complete(status);
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        closeStatus.completeExceptionally(error);
    }

    @Override
    public void close() {
        socket.abort();
    }

    private void readOn(WebSocket from) {
        if (!paused) {
            from.request(1);
        }
    }
}
