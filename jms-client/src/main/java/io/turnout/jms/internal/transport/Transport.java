package io.turnout.jms.internal.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import java.io.IOException;

/** An open byte stream to a broker. Only {@link #allocate} may be called off its event loop. */
public interface Transport {
    /** A buffer of the kind that this stream writes without copying. */
    ByteBuf allocate(int bytes);

    /** Takes ownership of the buffer. */
    void write(ByteBuf bytes);

    void flush();

    void close();

    /** Hears of a stream's life, on its event loop. */
    interface Receiver {
        void opened(Transport transport);

        /** Takes ownership of the buffer. */
        void read(ByteBuf bytes);

        /** May come more than once, and without {@link #opened}. */
        void closed(Throwable cause);
    }

    /** One way to reach a broker. Its {@code toString} names the place. */
    interface Route {
        /** Starts to connect. Whatever is not thrown is told to the receiver. */
        void open(EventLoop loop, Receiver receiver) throws IOException;
    }
}
