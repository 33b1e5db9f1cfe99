package io.turnout.benchmarks.scenario;

import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.perf.MulticastParams;
import com.rabbitmq.perf.MulticastSet;
import com.rabbitmq.perf.metrics.PerformanceMetrics;
import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Workload;
import io.turnout.benchmarks.provider.Provider;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/**
 * RabbitMQ's PerfTest with one producer and one consumer. It runs as a library,
 * because its command ends both sides at once and so cannot show that everything arrived.
 */
final class PerfTestRun implements Workload {
    private final String uri;
    private final MulticastParams settings = new MulticastParams();
    private final CountDownLatch producerHalted = new CountDownLatch(1);
    private volatile boolean halting;

    private PerfTestRun(int port) {
        this.uri = "amqp://" + Provider.HOST + ":" + port;
    }

    /** As {@code --size 256 --autoack}. */
    static PerfTestRun transientMessages(int port) {
        PerfTestRun run = new PerfTestRun(port);
        run.settings.setMinMsgSize(256);
        run.settings.setAutoAck(true);
        return run;
    }

    /** As {@code --size 1024 --confirm 1000 --quorum-queue --queue bench}. */
    static PerfTestRun confirmedMessages(int port) {
        PerfTestRun run = new PerfTestRun(port);
        run.settings.setMinMsgSize(1024);
        run.settings.setConfirm(1000);
        run.settings.setFlags(List.of("persistent"));
        run.settings.setAutoDelete(false);
        run.settings.setQueueNames(List.of("bench"));
        run.settings.setQueueArguments(new HashMap<>(Map.of("x-queue-type", "quorum")));
        return run;
    }

    @Override
    public void prepare(Load load) {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setAutomaticRecoveryEnabled(false);
        Thread run = new Thread(() -> {
            try {
                factory.setUri(uri);
                new MulticastSet(new Counts(load), factory, settings, List.of(uri), new Endless()).run();
            } catch (Exception e) {
                load.fail(e);
            }
        });
        run.start();
        load.finishWith(() -> {
            halting = true;
            producerHalted.await();
        });
    }

    private final class Counts implements PerformanceMetrics {
        private final Load load;

        Counts(Load load) {
            this.load = load;
        }

        /** Called by the producer's thread after each send. */
        @Override
        public void published() {
            load.expect(1);
            while (halting) {
                producerHalted.countDown();
                LockSupport.park();
            }
        }

        @Override
        public void received(long latency) {
            load.received(1);
        }

        @Override
        public Duration interval() {
            return Duration.ofSeconds(1);
        }

        @Override
        public void start() {}

        @Override
        public void confirmed(int count, long[] latencies) {}

        @Override
        public void nacked(int count) {}

        @Override
        public void returned() {}

        @Override
        public void resetGlobals() {}
    }

    /** PerfTest runs until the driver's JVM ends. */
    private static final class Endless implements MulticastSet.CompletionHandler {
        @Override
        public void waitForCompletion() throws InterruptedException {
            new CountDownLatch(1).await();
        }

        @Override
        public void countDown(String reason) {}
    }
}
