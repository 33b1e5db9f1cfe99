package io.turnout.jms;

import static org.awaitility.Awaitility.await;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A loopback relay that can lose bytes and cut connections, as a network does. */
final class CuttingProxy implements AutoCloseable {
    enum Direction {
        TO_BROKER,
        TO_CLIENT
    }

    /** Where a cut falls, in relation to a frame. */
    enum Cut {
        BEFORE(0),
        WITHIN(1),
        AFTER(2),
        AFTER_UNNOTICED_BY_THE_BROKER(2);

        private final int halvesPassed;

        Cut(int halvesPassed) {
            this.halvesPassed = halvesPassed;
        }
    }

    /** A cut at the frame with this number, counted from 0 in one direction. */
    record Step(Direction direction, int frame, Cut cut) {}

    private static final int PROTOCOL_HEADER_BYTES = 8;

    private final ServerSocket listener;
    private final int brokerPort;
    private final List<Relay> relays = new CopyOnWriteArrayList<>();
    private final AtomicInteger accepted = new AtomicInteger();
    private final AtomicLong lostBytes = new AtomicLong();
    private final AtomicInteger refused = new AtomicInteger();
    private volatile boolean refusing;
    private volatile boolean silent;
    private Step planned;
    private int framesPassed;

    CuttingProxy(ServerSocket listener, int brokerPort) {
        this.listener = listener;
        this.brokerPort = brokerPort;
        Background.start(() -> {
            while (true) {
                accept();
            }
        });
    }

    private void accept() throws IOException {
        Socket client = listener.accept();
        if (refusing) {
            refused.incrementAndGet();
            client.close();
            return;
        }
        Relay relay = new Relay(client, new Socket(InetAddress.getLoopbackAddress(), brokerPort));
        relays.add(relay);
        if (silent) {
            relay.losing.addAll(List.of(Direction.values()));
        }
        accepted.incrementAndGet();
        Background.start(() -> relay.copy(relay.client, relay.broker, Direction.TO_BROKER));
        Background.start(() -> relay.copy(relay.broker, relay.client, Direction.TO_CLIENT));
    }

    String url(String options) {
        return "amqp://127.0.0.1:" + port() + "?reconnectDelay=5&maxReconnectDelay=50&" + options;
    }

    int port() {
        return listener.getLocalPort();
    }

    int connectionsRefused() {
        return refused.get();
    }

    synchronized void plan(Step step) {
        planned = step;
        framesPassed = 0;
    }

    /** Drops the plan, and says whether it came to a cut. */
    synchronized boolean endPlan() {
        boolean done = planned == null;
        planned = null;
        return done;
    }

    private synchronized Cut cutDue(Direction direction) {
        Step step = planned;
        if (step == null || step.direction() != direction || framesPassed++ < step.frame()) {
            return null;
        }
        planned = null;
        return step.cut();
    }

    int connectionsAccepted() {
        return accepted.get();
    }

    /** The open connections lose whatever goes this way from now on. */
    void lose(Direction direction) {
        lostBytes.set(0);
        relays.forEach(relay -> relay.losing.add(direction));
    }

    void cutOnceSomethingIsLost() throws IOException {
        await().until(() -> lostBytes.get() > 0);
        cut();
    }

    void cut() throws IOException {
        for (Relay relay : List.copyOf(relays)) {
            relays.remove(relay);
            relay.client.close();
            relay.broker.close();
        }
    }

    void goDown() throws IOException {
        refusing = true;
        cut();
    }

    /** Every connection, old or new, stays open and carries nothing. */
    void fallSilent() {
        silent = true;
        List.of(Direction.values()).forEach(this::lose);
    }

    void comeBack() {
        silent = false;
        refusing = false;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }

    private final class Relay {
        final Socket client;
        final Socket broker;
        final Set<Direction> losing = ConcurrentHashMap.newKeySet();
        volatile boolean halfOpen;

        Relay(Socket client, Socket broker) {
            this.client = client;
            this.broker = broker;
        }

        Void copy(Socket from, Socket to, Direction direction) throws IOException {
            try {
                to.setTcpNoDelay(true);
                DataInputStream in = new DataInputStream(new BufferedInputStream(from.getInputStream()));
                if (direction == Direction.TO_BROKER) {
                    pass(in.readNBytes(PROTOCOL_HEADER_BYTES), to, direction);
                }
                while (true) {
                    pass(readFrame(in), to, direction);
                }
            } finally {
                client.close();
                if (!halfOpen) {
                    broker.close();
                }
            }
        }

        private void pass(byte[] frame, Socket to, Direction direction) throws IOException {
            Cut cut = losing.contains(direction) ? null : cutDue(direction);
            if (cut != null) {
                losing.addAll(List.of(Direction.values()));
                halfOpen = cut == Cut.AFTER_UNNOTICED_BY_THE_BROKER;
                to.getOutputStream().write(frame, 0, frame.length * cut.halvesPassed / 2);
                throw new EOFException("cut");
            } else if (losing.contains(direction)) {
                lostBytes.addAndGet(frame.length);
            } else {
                to.getOutputStream().write(frame);
            }
        }
    }

    private static byte[] readFrame(DataInputStream in) throws IOException {
        byte[] header = new byte[7];
        in.readFully(header);
        byte[] frame =
                Arrays.copyOf(header, header.length + ByteBuffer.wrap(header).getInt(3) + 1);
        in.readFully(frame, header.length, frame.length - header.length);
        return frame;
    }
}
