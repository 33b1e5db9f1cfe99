package io.turnout.broker.internal.core.operator;

import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.topology.Exchange;
import io.turnout.broker.internal.core.topology.Link;
import io.turnout.broker.internal.core.topology.Publication;
import io.turnout.broker.internal.core.topology.QueueNode;
import io.turnout.broker.internal.core.topology.Routing;
import io.turnout.broker.internal.core.topology.VirtualHost;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where routing takes a publication and where it does not, as it was at one moment. Any thread may read it. */
public final class Itinerary {
    /** Of the bindings that are not followed, an exchange shows so many, and all together ten times that. */
    private static final int MAX_MISSES = 100;

    /** What became of the publication at one binding. */
    public enum Outcome {
        FOLLOWED,
        /** The exchange's router did not match it. */
        UNMATCHED,
        /** It matched, and then its own selector did not. */
        FILTERED
    }

    /** One binding of an exchange that the publication reached. */
    public record Step(Link link, Outcome outcome) {}

    /** An exchange that matched nothing, and where it sent the publication instead. */
    public record Fallback(String from, String to, boolean exists) {}

    /** A queue that gets the publication, unless it is full. */
    public record Arrival(QueueNode node, boolean full) {}

    private final Publication publication;
    private final List<Step> steps = new ArrayList<>();
    private final List<Fallback> fallbacks = new ArrayList<>();
    private final List<Arrival> arrivals = new ArrayList<>();
    private final Map<QueueNode, Routing.Objection> objections = new HashMap<>();
    private int missesLeft = 10 * MAX_MISSES;
    private boolean truncated;

    /** With a focus, the only bindings shown as not followed are those into that queue. */
    public Itinerary(VirtualHost host, Publication publication, @Nullable QueueNode focus) {
        this.publication = publication;
        Map<Exchange, Map<Link, Outcome>> passed = new LinkedHashMap<>();
        List<Queue> queues = host.routing().route(publication, new Routing.Observer() {
            @Override
            public void passed(Exchange exchange) {
                passed.put(exchange, new LinkedHashMap<>());
            }

            @Override
            public void matched(Link link, boolean followed) {
                Objects.requireNonNull(passed.get(link.source()))
                        .put(link, followed ? Outcome.FOLLOWED : Outcome.FILTERED);
            }

            @Override
            public void fellBack(Exchange from, String to) {
                fallbacks.add(new Fallback(
                        from.name(), to, to.isEmpty() || host.exchanges().find(to) != null));
            }

            @Override
            public void objected(QueueNode subscription, Routing.Objection objection) {
                objections.put(subscription, objection);
            }
        });
        int bodyBytes = publication.content().body().length;
        queues.forEach(
                queue -> arrivals.add(new Arrival(host.queues().get(queue.name()), queue.refuses(1, bodyBytes))));
        passed.forEach((exchange, matched) -> addSteps(exchange, matched, focus));
    }

    public Publication publication() {
        return publication;
    }

    public List<Step> steps() {
        return steps;
    }

    public List<Fallback> fallbacks() {
        return fallbacks;
    }

    public List<Arrival> arrivals() {
        return arrivals;
    }

    public Routing.@Nullable Objection objectionOf(QueueNode node) {
        return objections.get(node);
    }

    public boolean isTruncated() {
        return truncated;
    }

    private void addSteps(Exchange exchange, Map<Link, Outcome> matched, @Nullable QueueNode focus) {
        matched.forEach((link, outcome) -> steps.add(new Step(link, outcome)));
        int room = Math.min(MAX_MISSES, missesLeft);
        List<Link> misses = (focus == null ? exchange.bindings() : focus.inbound())
                .stream()
                        .filter(link -> link.source() == exchange && !matched.containsKey(link))
                        .limit(room + 1L)
                        .toList();
        truncated |= misses.size() > room;
        missesLeft -= Math.min(room, misses.size());
        misses.stream().limit(room).forEach(link -> steps.add(new Step(link, Outcome.UNMATCHED)));
    }
}
