package io.turnout.benchmarks.capacity;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs rounds of churn at a fixed rate, pausing to sample the broker, and requires its use of resources to stay flat. */
final class Churn implements Check {
    private static final int ROUNDS_PER_SECOND = 20;
    private static final int SAMPLES = 30;

    /** The share of each period in which rounds start. The rest is for the last ones to end, and for the sample. */
    private static final double BUSY = 0.9;

    /** The broker keeps a lost session's send mark for 15 minutes, so until then its heap grows by design. */
    private static final Duration LEVELLING = Duration.ofMinutes(16);

    private static final long HEAP_BYTES_PER_ROUND = 16;
    private static final long DIRECT_BYTES = 1 << 20;
    private static final long DESCRIPTORS = 2;
    private static final int CLASSES_SHOWN = 12;

    /** The client logs every cut and every return. This reference keeps the level that silences it. */
    private static final Logger CLIENT_LOG = Logger.getLogger("io.turnout.jms");

    private record Sample(LiveHeap heap, long directBytes, long descriptors) {}

    private final Duration length;
    private final Duration period;
    private final int roundsPerPeriod;

    Churn(Duration length) {
        this.length = length;
        this.period = length.dividedBy(SAMPLES);
        this.roundsPerPeriod = (int) (period.toMillis() * ROUNDS_PER_SECOND / 1000);
    }

    @Override
    public String describe() {
        return String.format(Locale.ROOT, "%,d rounds in %,d s", SAMPLES * roundsPerPeriod, length.toSeconds());
    }

    /** The last flag leaves no dead objects behind a full collection, where a histogram could count them. */
    @Override
    public List<String> brokerFlags() {
        return List.of("-Xmx512m", "-XX:NativeMemoryTracking=summary", "-XX:MarkSweepDeadRatio=0");
    }

    @Override
    public void run(BrokerProcess broker, Report report) throws Exception {
        CLIENT_LOG.setLevel(Level.SEVERE);
        List<Relay> relays = new ArrayList<>();
        List<Sample> samples = new ArrayList<>();
        try {
            while (relays.size() < Crew.SIZE) {
                relays.add(new Relay(broker.port()));
            }
            long start = System.nanoTime();
            for (int index = 0; index < SAMPLES; index++) {
                runPeriod(broker, relays, index, start + index * period.toNanos());
                Sample sample = new Sample(broker.heap(), broker.directBytes(), broker.descriptors());
                samples.add(sample);
                report.figure(
                        "%,5.0f s: %,d KiB of heap, %,d KiB direct, %d descriptors, %.0f MiB of disk",
                        Report.secondsSince(start),
                        sample.heap().bytes() >> 10,
                        sample.directBytes() >> 10,
                        sample.descriptors(),
                        Report.mebibytes(broker.diskBytes()));
            }
        } finally {
            for (Relay relay : relays) {
                relay.close();
            }
        }
        judge(samples, report);
    }

    private void runPeriod(BrokerProcess broker, List<Relay> relays, int index, long startNanos) throws Exception {
        long gapNanos = (long) (period.toNanos() * BUSY / roundsPerPeriod);
        Crew.run(roundsPerPeriod, (worker, round) -> {
            TimeUnit.NANOSECONDS.sleep(startNanos + round * gapNanos - System.nanoTime());
            new ChurnRound(broker, relays.get(worker), worker, index * roundsPerPeriod + round).run();
        });
    }

    private void judge(List<Sample> samples, Report report) {
        long heap = Growth.of(samples, sample -> sample.heap().bytes());
        long allowed = HEAP_BYTES_PER_ROUND * Growth.SAMPLES_APART * roundsPerPeriod;
        int first = SAMPLES - Growth.SAMPLES_JUDGED;
        if (period.multipliedBy(first).compareTo(LEVELLING) >= 0) {
            report.bound(heap < allowed, "the heap grew by %,d bytes (less than %,d)", heap, allowed);
        } else {
            report.figure("the heap grew by %,d bytes; not judged, as so short a run does not level off", heap);
        }
        for (var gain :
                samples.get(SAMPLES - 1).heap().gainsSince(samples.get(first).heap(), CLASSES_SHOWN)) {
            report.figure("%,+12d bytes of %s", gain.getValue(), gain.getKey());
        }
        long direct = Growth.of(samples, Sample::directBytes);
        report.bound(direct <= DIRECT_BYTES, "direct memory grew by %,d bytes (at most %,d)", direct, DIRECT_BYTES);
        long descriptors = Growth.of(samples, Sample::descriptors);
        report.bound(descriptors <= DESCRIPTORS, "descriptors grew by %d (at most %d)", descriptors, DESCRIPTORS);
    }
}
