package io.turnout.management.internal.metrics;

import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.turnout.broker.internal.core.queue.Gauges;
import io.turnout.broker.internal.core.queue.Traffic;
import io.turnout.broker.internal.server.Control;
import io.turnout.management.internal.model.NodeView;
import io.turnout.management.internal.model.QueueView;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Names every metric, and says where its value comes from. One scrape at a time. */
public final class Metrics {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Family<NodeView> broker = new Family<>(registry, List.of(), node -> List.of());
    private final Family<Sample.Host> hosts = new Family<>(registry, List.of("vhost"), host -> List.of(host.name()));
    private final Family<QueueView> queues =
            new Family<>(registry, List.of("vhost", "queue"), queue -> List.of(queue.vhost(), queue.name()));

    public Metrics() {
        List.of(new JvmMemoryMetrics(), new ProcessorMetrics(), new FileDescriptorMetrics(), new UptimeMetrics())
                .forEach(binder -> binder.bindTo(registry));
        describeBroker();
        describeHosts();
        describeQueues();
    }

    public void scrape(Control control, OutputStream out) throws IOException {
        Sample sample = control.read(Sample::of);
        broker.show(List.of(sample.node()));
        hosts.show(sample.hosts());
        // Each exclusive queue has a new name, so their series would pile up in Prometheus.
        queues.show(sample.hosts().stream()
                .flatMap(host -> host.queues().stream())
                .filter(queue -> !queue.declaration().exclusive())
                .toList());
        registry.scrape(out, CONTENT_TYPE);
    }

    private void describeBroker() {
        broker.gauge("turnout.memory.used.bytes", "Used of the byte budget", NodeView::usedBytes)
                .gauge("turnout.memory.limit.bytes", "The byte budget", NodeView::limitBytes)
                .gauge("turnout.memory.alarm", "1 while publishers wait for memory", all -> flag(all.lowOnMemory()))
                .gauge("turnout.disk.alarm", "1 while publishers wait for disk space", all -> flag(all.lowOnDisk()));
    }

    private void describeHosts() {
        hosts.gauge("turnout.connections", "Open connections", Sample.Host::connections)
                .gauge(
                        "turnout.queues",
                        "Queues and subscriptions",
                        host -> host.queues().size())
                .gauge("turnout.ready", "Messages ready in all queues", host -> sum(host, Gauges.Reading::ready))
                .gauge(
                        "turnout.unacknowledged",
                        "Messages with consumers and branches",
                        host -> sum(host, Gauges.Reading::unacknowledged))
                .gauge(
                        "turnout.prepared.branches",
                        "Prepared XA branches",
                        host -> host.prepared().size())
                .gauge(
                        "turnout.oldest.prepared.branch.age.seconds",
                        "Since the oldest branch was prepared",
                        host -> ageSeconds(host.nowMillis(), host.oldestPreparedMillis()));
        countTraffic(hosts, "turnout.", Sample.Host::traffic);
    }

    private void describeQueues() {
        queues.gauge(
                        "turnout.queue.ready",
                        "Messages ready",
                        queue -> queue.gauges().ready())
                .gauge(
                        "turnout.queue.ready.bytes",
                        "Their bodies",
                        queue -> queue.gauges().readyBytes())
                .gauge(
                        "turnout.queue.unacknowledged",
                        "Messages with consumers and branches",
                        queue -> queue.gauges().unacknowledged())
                .gauge(
                        "turnout.queue.scheduled",
                        "Messages delayed or backing off",
                        queue -> queue.gauges().scheduled())
                .gauge(
                        "turnout.queue.consumers",
                        "Consumers",
                        queue -> queue.gauges().consumers())
                .gauge("turnout.queue.paused", "1 while paused", queue -> flag(queue.paused()))
                .gauge(
                        "turnout.queue.oldest.ready.age.seconds",
                        "Since the message at the head became ready",
                        queue -> ageSeconds(queue.nowMillis(), queue.gauges().oldestReadyMillis()))
                .gauge(
                        "turnout.queue.oldest.unacknowledged.age.seconds",
                        "Since the oldest unacknowledged message was delivered",
                        queue -> ageSeconds(queue.nowMillis(), queue.gauges().oldestUnacknowledgedMillis()));
        countTraffic(queues, "turnout.queue.", queue -> queue.gauges().traffic());
    }

    private static <T> void countTraffic(
            Family<T> family, String prefix, Function<T, Map<Traffic.Event, Traffic.Reading>> traffic) {
        for (Traffic.Event event : Traffic.Event.values()) {
            String word = event.name().toLowerCase(Locale.ROOT);
            family.counter(
                    prefix + word,
                    "Messages " + word,
                    thing -> traffic.apply(thing)
                            .getOrDefault(event, Traffic.Reading.ZERO)
                            .total());
        }
    }

    private static long sum(Sample.Host host, ToLongFunction<Gauges.Reading> figure) {
        return host.queues().stream().map(QueueView::gauges).mapToLong(figure).sum();
    }

    private static double ageSeconds(long nowMillis, long sinceMillis) {
        return sinceMillis == 0 ? 0 : Math.max(0, nowMillis - sinceMillis) / 1000.0;
    }

    private static int flag(boolean value) {
        return value ? 1 : 0;
    }
}
