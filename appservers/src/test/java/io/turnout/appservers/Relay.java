package io.turnout.appservers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Stands between a server and the broker, and can lose XA commits. That halts any transaction manager after it has
 * logged its decision, while the broker's branch is still prepared.
 */
final class Relay implements AutoCloseable {
    private static final int PROTOCOL_HEADER_BYTES = 8;
    private static final int FRAME_HEADER_BYTES = 7;
    private static final int FRAME_SIZE_OFFSET = 3;

    private final InetAddress loopback = InetAddress.getLoopbackAddress();
    private final ServerSocket listener = new ServerSocket(0, 50, loopback);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger lost = new AtomicInteger();
    private final int brokerPort;
    private volatile boolean losing;

    private interface Flow {
        void run() throws IOException;
    }

    Relay(int brokerPort) throws IOException {
        this.brokerPort = brokerPort;
        untilClosed(listener, () -> {
            while (true) {
                join(listener.accept());
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    void loseCommits() {
        lost.set(0);
        losing = true;
    }

    int lostCommits() {
        return lost.get();
    }

    void passCommits() {
        losing = false;
    }

    private void join(Socket server) {
        untilClosed(server, () -> {
            try (Socket broker = new Socket(loopback, brokerPort)) {
                server.setTcpNoDelay(true);
                broker.setTcpNoDelay(true);
                untilClosed(server, () -> broker.getInputStream().transferTo(server.getOutputStream()));
                passFrames(new DataInputStream(server.getInputStream()), broker.getOutputStream());
            }
        });
    }

    private void passFrames(DataInputStream in, OutputStream out) throws IOException {
        out.write(in.readNBytes(PROTOCOL_HEADER_BYTES));
        byte[] header = new byte[FRAME_HEADER_BYTES];
        while (true) {
            in.readFully(header);
            byte[] payloadAndEnd = in.readNBytes(ByteBuffer.wrap(header).getInt(FRAME_SIZE_OFFSET) + 1);
            if (losing && new String(payloadAndEnd, ISO_8859_1).contains("xa.commit")) {
                lost.incrementAndGet();
            } else {
                out.write(header);
                out.write(payloadAndEnd);
            }
        }
    }

    private void untilClosed(AutoCloseable socket, Flow flow) {
        threads.execute(() -> {
            try (socket) {
                flow.run();
            } catch (Exception ended) {
                // One side has gone, and closing the socket tells the other.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }
}
