package io.turnout.benchmarks.capacity;

import io.turnout.benchmarks.provider.Provider;
import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A port on loopback that passes connections on to the broker, and can cut them without warning. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getAllByName(Provider.HOST)[0]);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new ArrayList<>();
    private final int brokerPort;
    private boolean refusing;

    Relay(int brokerPort) throws IOException {
        this.brokerPort = brokerPort;
        threads.execute(this::acceptAll);
    }

    /** Its connections have failover. */
    ConnectionFactory factory() {
        return new TurnoutConnectionFactory("amqp://" + Provider.HOST + ":" + listener.getLocalPort());
    }

    synchronized void setRefusing(boolean value) {
        refusing = value;
    }

    synchronized void cut() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        sockets.clear();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
        threads.shutdown();
    }

    private void acceptAll() {
        try {
            while (true) {
                pass(listener.accept());
            }
        } catch (IOException closedOrBrokerGone) {
            // Either way no client gets through any more, and one that tries says so.
        }
    }

    private synchronized void pass(Socket client) throws IOException {
        if (refusing) {
            client.close();
            return;
        }
        sockets.add(client);
        Socket broker = new Socket(listener.getInetAddress(), brokerPort);
        sockets.add(broker);
        threads.execute(() -> copy(client, broker));
        threads.execute(() -> copy(broker, client));
    }

    private static void copy(Socket from, Socket to) {
        try (to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException cut) {
            // Both ends learn of it from their own sockets.
        }
    }
}
