package io.turnout.benchmarks;

import io.turnout.benchmarks.process.ChildJvm;
import io.turnout.benchmarks.process.DataFolder;
import io.turnout.benchmarks.process.WorkDirectory;
import io.turnout.benchmarks.provider.TurnoutCluster;
import io.turnout.jms.TurnoutConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code turnout bench failover} command. */
@Command(
        name = "failover",
        description = "Kills a cluster's leader under a JMS producer, and exits 1 unless it resumes within 3 s.",
        sortOptions = false,
        showDefaultValues = true)
final class Failover implements Callable<Integer> {
    private static final long BOUND_MILLIS = 3000;
    private static final int SENDS_BETWEEN_KILLS = 1000;

    @Option(names = "--kills", paramLabel = "N", description = "Kills of which the median is taken.")
    private int kills = 11;

    @Mixin
    private WorkDirectory workDirectory = new WorkDirectory();

    private final AtomicLong sent = new AtomicLong();
    private volatile boolean sending = true;

    @Override
    public Integer call() throws Exception {
        Path folder = workDirectory.newFolder("failover-");
        long[] pauses = new long[Math.max(1, kills)];
        long received;
        try (DataFolder data = DataFolder.within(folder);
                TurnoutCluster cluster = new TurnoutCluster(folder, data.path(), ChildJvm.FLAGS)) {
            cluster.makeWhole();
            try (JMSContext context = new TurnoutConnectionFactory(cluster.url()).createContext()) {
                Queue queue = context.createQueue("bench");
                Future<?> producer = CompletableFuture.runAsync(() -> keepSending(context, queue));
                for (int i = 0; i < pauses.length; i++) {
                    pauses[i] = killLeader(cluster, producer);
                }
                sending = false;
                producer.get();
                received = drain(context.createConsumer(queue));
            }
        }
        Arrays.sort(pauses);
        long median = pauses[pauses.length / 2];
        System.out.printf(
                Locale.ROOT,
                "Sends resumed %,d ms (%,d-%,d) after each of %d kills. Of %,d sent, %,d arrived in order.%n",
                median,
                pauses[0],
                pauses[pauses.length - 1],
                pauses.length,
                sent.get(),
                received);
        return median < BOUND_MILLIS && received == sent.get() ? 0 : 1;
    }

    private long killLeader(TurnoutCluster cluster, Future<?> producer) throws Exception {
        int leader = cluster.makeWhole();
        awaitSends(SENDS_BETWEEN_KILLS, producer);
        long start = System.nanoTime();
        cluster.kill(leader);
        // The dead leader may have confirmed one send that has yet to return.
        awaitSends(2, producer);
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }

    /** Throws whatever a send has thrown. */
    private void awaitSends(int more, Future<?> producer) throws Exception {
        for (long wanted = sent.get() + more; sent.get() < wanted; Thread.sleep(5)) {
            if (producer.isDone()) {
                producer.get();
            }
        }
    }

    private void keepSending(JMSContext context, Queue queue) {
        while (sending) {
            context.createProducer().send(queue, Long.toString(sent.get()));
            sent.incrementAndGet();
        }
    }

    /** Counts the messages that come in order, or gives -1 if one does not. */
    private static long drain(JMSConsumer consumer) {
        long count = 0;
        for (String body; (body = consumer.receiveBody(String.class, 1000)) != null; count++) {
            if (Long.parseLong(body) != count) {
                return -1;
            }
        }
        return count;
    }
}
