package io.turnout.jms.internal.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoop;
import io.turnout.spi.EmbeddedBrokerProvider.Handle;
import io.turnout.spi.EmbeddedBrokerProvider.Pipe;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.RejectedExecutionException;

/** Reaches a broker in this JVM. */
record PipeRoute(Handle broker) implements Transport.Route {
    @Override
    public void open(EventLoop loop, Transport.Receiver receiver) throws IOException {
        Pipe toBroker = broker.connect(new ToClient(loop, receiver));
        loop.execute(() -> receiver.opened(new ToBroker(toBroker)));
    }

    @Override
    public String toString() {
        return "the embedded broker";
    }

    private record ToBroker(Pipe pipe) implements Transport {
        @Override
        public ByteBuf allocate(int bytes) {
            // Unpooled, so the broker may keep the array after the buffer is released.
            return Unpooled.buffer(bytes);
        }

        @Override
        public void write(ByteBuf bytes) {
            pipe.write(bytes.nioBuffer());
            bytes.release();
        }

        @Override
        public void flush() {}

        @Override
        public void close() {
            pipe.close();
        }
    }

    private record ToClient(EventLoop loop, Transport.Receiver receiver) implements Pipe {
        @Override
        public void write(ByteBuffer bytes) {
            onLoop(() -> receiver.read(Unpooled.wrappedBuffer(bytes)));
        }

        @Override
        public void close() {
            onLoop(() -> receiver.closed(new EOFException("the embedded broker closed the connection")));
        }

        private void onLoop(Runnable event) {
            try {
                loop.execute(event);
            } catch (RejectedExecutionException ignored) {
                // The loop ends only after its last connection has closed, so nobody is listening.
            }
        }
    }
}
