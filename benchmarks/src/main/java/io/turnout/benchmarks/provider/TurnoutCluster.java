package io.turnout.benchmarks.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.benchmarks.process.ChildJvm;
import io.turnout.benchmarks.process.Ports;
import io.turnout.cli.Turnout;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Three nodes of {@code turnout serve} with their defaults, as children of this JVM. */
public final class TurnoutCluster implements AutoCloseable {
    private static final int SIZE = 3;
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Pattern LEADER = Pattern.compile("\"leader\":\"n(\\d)\"");
    private static final Pattern FOLLOWER = Pattern.compile("\"role\":\"follower\"");

    private final Path logs;
    private final Path data;
    private final List<String> flags;
    private final List<Addresses> addresses = new ArrayList<>();
    private final Map<Integer, ChildJvm> running = new HashMap<>();
    private final HttpClient http = HttpClient.newHttpClient();
    private String product = "";
    private int starts;

    private record Addresses(int amqp, int http, int replication) {}

    public TurnoutCluster(Path logs, Path data, List<String> flags) throws IOException {
        this.logs = logs;
        this.data = data;
        this.flags = flags;
        for (int node = 0; node < SIZE; node++) {
            addresses.add(new Addresses(Ports.free(), Ports.free(), Ports.free()));
        }
    }

    /** Names the leader's port, since a RabbitMQ queue's leader too is on the node that its client uses. */
    public static void main(String[] args) throws IOException, InterruptedException {
        List<String> flags = ManagementFactory.getRuntimeMXBean().getInputArguments();
        try (TurnoutCluster cluster = new TurnoutCluster(Path.of("").toAbsolutePath(), Path.of(args[0]), flags)) {
            int port = cluster.addresses.get(cluster.makeWhole()).amqp();
            System.out.printf("%s is ready on amqp://%s:%d%n", cluster.product, Provider.HOST, port);
            Thread.currentThread().join();
        }
    }

    public String url() {
        return addresses.stream()
                .map(node -> Provider.HOST + ":" + node.amqp())
                .collect(Collectors.joining(",", "amqp://", ""));
    }

    /** Starts the nodes that are not running, waits until two follow the third, and returns that one's number. */
    public int makeWhole() throws IOException, InterruptedException {
        for (int node = 0; node < SIZE; node++) {
            if (!running.containsKey(node)) {
                running.put(node, start(node));
            }
        }
        for (ChildJvm node : running.values()) {
            product = node.awaitOutput(Provider.READY, PATIENCE).group(1);
        }
        HttpRequest request = HttpRequest.newBuilder(URI.create(
                        "http://" + Provider.HOST + ":" + addresses.get(0).http() + "/api/cluster"))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString("guest:guest".getBytes(UTF_8)))
                .build();
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE.toNanos(); Thread.sleep(200)) {
            String status =
                    http.send(request, HttpResponse.BodyHandlers.ofString()).body();
            Matcher leader = LEADER.matcher(status);
            if (leader.find() && FOLLOWER.matcher(status).results().count() == SIZE - 1) {
                return Integer.parseInt(leader.group(1));
            }
        }
        throw new IOException("the cluster did not form; see the logs in " + logs);
    }

    /** As {@code kill -9} does. */
    public void kill(int node) {
        Objects.requireNonNull(running.remove(node)).kill();
    }

    @Override
    public void close() {
        running.values().forEach(ChildJvm::kill);
    }

    private ChildJvm start(int node) throws IOException {
        String members = IntStream.range(0, SIZE)
                .mapToObj(n ->
                        "n" + n + "=" + Provider.HOST + ":" + addresses.get(n).replication())
                .collect(Collectors.joining(","));
        return new ChildJvm(
                logs.resolve("n" + node + "-" + ++starts + ".log"),
                flags,
                List.of(
                        Turnout.class.getName(),
                        "serve",
                        "--port=" + addresses.get(node).amqp(),
                        "--http-port=" + addresses.get(node).http(),
                        "--data-dir=" + data.resolve("n" + node),
                        "--node-id=n" + node,
                        "--cluster=" + members));
    }
}
