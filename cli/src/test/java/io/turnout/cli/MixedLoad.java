package io.turnout.cli;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import io.turnout.jms.TurnoutXAConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.XAConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** Senders and readers of every kind, each on a thread and a connection of its own, that outlive the broker. */
final class MixedLoad implements AutoCloseable {
    private static final int XA = -1;
    private static final int MOST_AHEAD = 500;

    private final TurnoutXAConnectionFactory factory;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<AutoCloseable> clients = new ArrayList<>();
    private final List<Flow> flows = new ArrayList<>();
    private final List<Future<?>> senders = new ArrayList<>();
    private final List<Future<?>> readers = new ArrayList<>();
    private final List<IntSupplier> progress = new ArrayList<>();
    private volatile boolean sending = true;
    private volatile boolean allSent;

    /** The URL has options already, and the ports are those in it. */
    MixedLoad(String url, List<Integer> ports) throws JMSException {
        factory = new TurnoutXAConnectionFactory(url + "&prefetch=20");
        throughQueue(new Flow("plain", 1, 2_000), Session.AUTO_ACKNOWLEDGE, Session.CLIENT_ACKNOWLEDGE);
        throughQueue(new Flow("transacted", 5, 200_000), Session.SESSION_TRANSACTED, Session.SESSION_TRANSACTED);
        throughQueue(new Flow("xa", 3, 20_000), XA, XA);
        throughTopic(new Flow("topic", 1, 20_000));
        throughStockClient(new Flow("stock", 4, 20_000), ports);
        leftUntilTheEnd(new Flow("kept", 1, 200));
    }

    private void throughQueue(Flow flow, int senderMode, int readerMode) throws JMSException {
        Session in = session(readerMode);
        Queue queue = in.createQueue(flow.name());
        Flow.Reader reader = read(flow, new JmsWork(in).receiver(in.createConsumer(queue)));
        send(flow, new JmsWork(session(senderMode)).sender(queue), reader);
    }

    private void throughTopic(Flow flow) throws JMSException {
        Session first = session(Session.SESSION_TRANSACTED);
        Session second = session(Session.CLIENT_ACKNOWLEDGE);
        Topic topic = first.createTopic(flow.name());
        read(flow, new JmsWork(first).receiver(first.createSharedDurableConsumer(topic, "all")));
        Flow.Reader reader = read(
                flow,
                new JmsWork(second).receiver(second.createSharedDurableConsumer(topic, "some", "JMSPriority = 4")));
        send(flow, new JmsWork(session(Session.AUTO_ACKNOWLEDGE)).sender(topic), reader);
    }

    private void throughStockClient(Flow flow, List<Integer> ports) {
        StockWork in = new StockWork(ports, flow.name());
        StockWork out = new StockWork(ports, flow.name());
        clients.addAll(List.of(in, out));
        send(flow, out::send, read(flow, in::receive));
    }

    /** These survivors are in every segment, so none can go without being compacted. */
    private void leftUntilTheEnd(Flow flow) throws JMSException {
        Session session = session(Session.SESSION_TRANSACTED);
        Queue queue = session.createQueue(flow.name());
        Flow.Sender sender = new JmsWork(session).sender(queue);
        flows.add(flow);
        senders.add(threads.submit(() -> {
            do {
                flow.sendMore(sender);
                pause();
            } while (sending);
            Flow.Reader reader = flow.new Reader();
            drain(flow, reader, new JmsWork(session).receiver(session.createConsumer(queue)));
            return null;
        }));
        progress.add(flow::lastConfirmed);
    }

    private Session session(int mode) throws JMSException {
        XAConnection connection = factory.createXAConnection();
        clients.add(connection);
        connection.start();
        return mode == XA ? connection.createXASession() : connection.createSession(mode);
    }

    private void send(Flow flow, Flow.Sender sender, Flow.Reader reader) {
        flows.add(flow);
        progress.add(flow::lastConfirmed);
        senders.add(threads.submit(() -> {
            while (sending) {
                if (flow.lastConfirmed() - reader.lastSettled() < MOST_AHEAD) {
                    flow.sendMore(sender);
                } else {
                    pause();
                }
            }
            return null;
        }));
    }

    private Flow.Reader read(Flow flow, Flow.Receiver receiver) {
        Flow.Reader reader = flow.new Reader();
        progress.add(reader::lastSettled);
        readers.add(threads.submit(() -> {
            while (!allSent) {
                if (!reader.receiveMore(receiver)) {
                    pause();
                }
            }
            drain(flow, reader, receiver);
            return null;
        }));
        return reader;
    }

    private static void drain(Flow flow, Flow.Reader reader, Flow.Receiver receiver) throws Exception {
        boolean more = true;
        while (more) {
            more = reader.receiveMore(receiver);
        }
        assertThat("the last of " + flow.name() + " arrived", reader.hasCaughtUp(), is(true));
    }

    private static void pause() {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }

    /** Returns once every sender and reader has had something more confirmed. */
    void awaitProgress() {
        int[] before = progress.stream().mapToInt(IntSupplier::getAsInt).toArray();
        runUntil(() ->
                IntStream.range(0, before.length).allMatch(n -> progress.get(n).getAsInt() > before[n]));
    }

    /** Throws whatever a sender or reader finds wrong meanwhile. */
    void runUntil(Callable<Boolean> condition) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMinutes(1))
                .until(() -> {
                    rethrow(senders);
                    rethrow(readers);
                    return condition.call();
                });
    }

    private static void rethrow(List<Future<?>> workers) throws Exception {
        for (Future<?> worker : workers) {
            if (worker.isDone()) {
                worker.get();
            }
        }
    }

    /** Stops sending and reads all that is left. Returns the number of messages sent. */
    int finish() {
        sending = false;
        runUntil(() -> senders.stream().allMatch(Future::isDone));
        allSent = true;
        runUntil(() -> readers.stream().allMatch(Future::isDone));
        runUntil(() -> true);
        return flows.stream().mapToInt(flow -> flow.lastConfirmed() + 1).sum();
    }

    @Override
    public void close() throws Exception {
        sending = false;
        allSent = true;
        threads.shutdownNow();
        for (AutoCloseable client : clients) {
            client.close();
        }
    }
}
