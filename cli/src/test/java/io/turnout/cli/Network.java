package io.turnout.cli;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The links between a cluster's processes, each of which can be cut in either direction. Every node has a hosts file of
 * its own, in which the others' names lead to proxies. A cut holds bytes back, as TCP does when packets are lost.
 */
final class Network implements AutoCloseable {
    private record Direction(int from, int to) {}

    private final List<Integer> ports;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Closeable> sockets = ConcurrentHashMap.newKeySet();
    private final Set<Direction> cuts = new HashSet<>();

    Network(List<Integer> ports) throws IOException {
        this.ports = ports;
        for (int from = 0; from < ports.size(); from++) {
            for (int to = 0; to < ports.size(); to++) {
                if (from != to) {
                    listen(new Direction(from, to));
                }
            }
        }
    }

    String members() {
        return IntStream.range(0, ports.size())
                .mapToObj(n -> "n" + n + "=n" + n + ".test:" + ports.get(n))
                .collect(Collectors.joining(","));
    }

    List<String> hostsOf(int node) {
        return Stream.concat(
                        Stream.of("127.0.0.1 localhost"),
                        IntStream.range(0, ports.size())
                                .mapToObj(to -> (to == node ? "127.0.0.1" : proxyOf(new Direction(node, to))) + " n"
                                        + to + ".test"))
                .toList();
    }

    /** Nothing that the node sends arrives. */
    synchronized void mute(int node) {
        IntStream.range(0, ports.size()).forEach(other -> cuts.add(new Direction(node, other)));
    }

    /** Nothing arrives at the node. */
    synchronized void deafen(int node) {
        IntStream.range(0, ports.size()).forEach(other -> cuts.add(new Direction(other, node)));
    }

    synchronized void heal() {
        cuts.clear();
        notifyAll();
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        for (Closeable socket : sockets) {
            socket.close();
        }
    }

    private static String proxyOf(Direction link) {
        return "127.0." + (link.from() + 1) + "." + (link.to() + 1);
    }

    private void listen(Direction link) throws IOException {
        ServerSocket proxy = new ServerSocket(ports.get(link.to()), 50, InetAddress.getByName(proxyOf(link)));
        sockets.add(proxy);
        threads.execute(() -> {
            while (!proxy.isClosed()) {
                try {
                    connect(proxy.accept(), link);
                } catch (IOException | RejectedExecutionException e) {
                    // The node is down, or the test is over.
                }
            }
        });
    }

    private void connect(Socket caller, Direction link) throws IOException {
        Socket called;
        try {
            called = new Socket(InetAddress.getLoopbackAddress(), ports.get(link.to()));
        } catch (IOException e) {
            caller.close();
            throw e;
        }
        sockets.addAll(List.of(caller, called));
        threads.execute(() -> pump(caller, called, link));
        threads.execute(() -> pump(called, caller, new Direction(link.to(), link.from())));
    }

    private void pump(Socket from, Socket to, Direction direction) {
        byte[] piece = new byte[64 << 10];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int count = 0; count >= 0; ) {
                to.getOutputStream().write(piece, 0, count);
                count = from.getInputStream().read(piece);
                awaitOpen(direction);
            }
        } catch (IOException | InterruptedException e) {
            // Either end has gone.
        } finally {
            sockets.remove(from);
        }
    }

    private synchronized void awaitOpen(Direction direction) throws InterruptedException {
        while (cuts.contains(direction)) {
            wait();
        }
    }
}
