package io.turnout.benchmarks.scenario;

import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.perf.MulticastParams;
import com.rabbitmq.perf.MulticastSet;
import com.rabbitmq.perf.metrics.PerformanceMetrics;
import io.turnout.benchmarks.load.Load;
import io.turnout.benchmarks.load.Workload;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/**
 * RabbitMQ's PerfTest with one producer and one consumer, as {@code --size 256 --autoack} runs it. It runs as a library,
 * because its command ends both sides at once and so cannot show that everything arrived.
 */
final class PerfTestRun implements Workload {
    private final String uri;
    private final CountDownLatch producerHalted = new CountDownLatch(1);
    private volatile boolean halting;

    PerfTestRun(String uri) {
        this.uri = uri;
    }

    @Override
    public void prepare(Load load) {
        MulticastParams settings = new MulticastParams();
        settings.setMinMsgSize(256);
        settings.setAutoAck(true);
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
