package io.turnout.jms;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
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

    private final ServerSocket listener;
    private final int brokerPort;
    private final List<Relay> relays = new CopyOnWriteArrayList<>();
    private final AtomicInteger accepted = new AtomicInteger();
    private final AtomicLong lostBytes = new AtomicLong();
    private volatile boolean refusing;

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
            client.close();
            return;
        }
        Relay relay = new Relay(client, new Socket(InetAddress.getLoopbackAddress(), brokerPort));
        relays.add(relay);
        accepted.incrementAndGet();
        Background.start(() -> relay.copy(relay.client, relay.broker, Direction.TO_BROKER));
        Background.start(() -> relay.copy(relay.broker, relay.client, Direction.TO_CLIENT));
    }

    String url(String options) {
        return "amqp://127.0.0.1:" + listener.getLocalPort() + "?reconnectDelay=5&maxReconnectDelay=50&" + options;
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

    void comeBack() {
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

        Relay(Socket client, Socket broker) {
            this.client = client;
            this.broker = broker;
        }

        Void copy(Socket from, Socket to, Direction direction) throws IOException {
            try (from;
                    to) {
                to.setTcpNoDelay(true);
                byte[] buffer = new byte[16 << 10];
                InputStream in = from.getInputStream();
                for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
                    if (losing.contains(direction)) {
                        lostBytes.addAndGet(count);
                    } else {
                        to.getOutputStream().write(buffer, 0, count);
                    }
                }
            }
            return null;
        }
    }
}
