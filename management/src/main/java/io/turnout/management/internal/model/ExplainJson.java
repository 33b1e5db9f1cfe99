package io.turnout.management.internal.model;

import io.turnout.broker.internal.core.operator.Itinerary;
import io.turnout.broker.internal.core.session.Declarations;
import io.turnout.broker.internal.core.topology.Link;
import io.turnout.broker.internal.core.topology.Publication;
import io.turnout.broker.internal.core.topology.QueueNode;
import io.turnout.broker.internal.core.topology.Routing;
import io.turnout.broker.internal.core.topology.Subscription;
import io.turnout.broker.internal.core.topology.Temporaries;
import io.turnout.broker.internal.routing.UnmetHeaders;
import io.turnout.internal.selector.Mismatch;
import io.turnout.internal.selector.Selector;
import io.turnout.management.internal.http.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts an itinerary into words. */
public final class ExplainJson {
    private static final int MAX_HEADERS_NAMED = 4;

    /** Why a binding or a queue is passed over. */
    private record Miss(String reason, @Nullable String clause) {}

    private final Itinerary itinerary;
    private final Publication message;
    private final List<Map<String, @Nullable Object>> steps = new ArrayList<>();
    private final Map<String, Map<String, @Nullable Object>> queues = new LinkedHashMap<>();
    private final Map<QueueNode, Optional<Miss>> selectorMisses = new HashMap<>();

    private ExplainJson(Itinerary itinerary) {
        this.itinerary = itinerary;
        this.message = itinerary.publication();
    }

    /** The focus, if there is one, has a verdict even if routing never comes near it. */
    public static Map<String, @Nullable Object> of(Itinerary itinerary, @Nullable QueueNode focus) {
        ExplainJson json = new ExplainJson(itinerary);
        itinerary.arrivals().forEach(arrival -> json.addArrival(arrival));
        if (json.message.address().exchange().isEmpty()) {
            json.addDefaultExchange();
        }
        itinerary.steps().forEach(json::addStep);
        itinerary.fallbacks().forEach(json::addFallback);
        if (focus != null) {
            json.addVerdict(focus, json.whyUnreached(focus));
        }
        boolean routed = itinerary.arrivals().stream().anyMatch(arrival -> !arrival.full());
        return Json.object(
                "routed",
                routed,
                "steps",
                json.steps,
                "queues",
                json.queues.values(),
                "truncated",
                itinerary.isTruncated());
    }

    private void addArrival(Itinerary.Arrival arrival) {
        addVerdict(
                arrival.node(),
                arrival.full()
                        ? new Miss("the queue is full, and its overflow setting refuses the message", null)
                        : null);
    }

    private void addDefaultExchange() {
        String name = message.address().routingKey();
        String reason = queues.containsKey(name) ? null : "there is no queue " + Mismatch.show(name);
        addStep(BindingView.implicit("", name).ends(), "binding", reason);
    }

    private void addFallback(Itinerary.Fallback fallback) {
        Declarations.Route route = new Declarations.Route(fallback.from(), fallback.to(), false, "", Map.of());
        String reason = fallback.exists() ? null : "there is no exchange " + Mismatch.show(fallback.to());
        addStep(new BindingView("", route).ends(), "alternate", reason);
    }

    private void addStep(Itinerary.Step step) {
        Link link = step.link();
        Miss miss = switch (step.outcome()) {
            case FOLLOWED -> null;
            case FILTERED -> missOf(link.selector());
            case UNMATCHED -> whyUnmatched(link);
        };
        if (link.target() instanceof QueueNode queue) {
            Routing.Objection objection = itinerary.objectionOf(queue);
            miss = objection == null ? miss : describe(objection, queue);
            addVerdict(queue, miss);
        }
        addStep(BindingView.of("", link).ends(), "binding", miss == null ? null : miss.reason());
    }

    private void addStep(Map<String, @Nullable Object> step, String kind, @Nullable String reason) {
        step.putAll(Json.object("kind", kind, "matched", reason == null, "reason", reason));
        steps.add(step);
    }

    /** The first verdict on a queue stands, and arrivals come first. */
    private void addVerdict(QueueNode queue, @Nullable Miss miss) {
        Subscription terms = queue.subscription();
        Map<String, @Nullable Object> verdict =
                Json.object("name", queue.name(), "subscription", terms == null ? null : QueueView.describe(terms));
        verdict.put("matched", miss == null);
        verdict.put("reason", miss == null ? null : miss.reason());
        verdict.put("clause", miss == null ? null : miss.clause());
        queues.putIfAbsent(queue.name(), verdict);
    }

    private Miss whyUnreached(QueueNode queue) {
        Subscription terms = queue.subscription();
        return terms != null && terms.exchange().equals(message.address().exchange())
                ? new Miss("the topic " + key() + " does not match " + Mismatch.show(terms.routingKey()), null)
                : new Miss("no exchange that the message reaches is bound to it", null);
    }

    private @Nullable Miss describe(Routing.Objection objection, QueueNode queue) {
        return switch (objection) {
            case SELECTOR -> selectorMissOf(queue);
            case NO_LOCAL -> new Miss("the subscription is noLocal, and the message is its own", null);
            case PERMISSION -> new Miss("the subscriber may not read the topic " + key(), null);
        };
    }

    private Miss whyUnmatched(Link link) {
        return switch (link.source().routingType()) {
            case "direct" -> new Miss("the key " + key() + " is not " + Mismatch.show(link.key()), null);
            case "topic" ->
                new Miss(
                        Temporaries.isTopic(
                                        link.source().name(), message.address().routingKey())
                                ? "a temporary topic reaches only those who name it"
                                : "the key " + key() + " does not match " + Mismatch.show(link.key()),
                        null);
            case "headers" -> whyHeadersDiffer(link);
            default -> new Miss("the " + link.source().routingType() + " exchange does not choose this binding", null);
        };
    }

    /** A subscription's bindings only stand for its selector, and its user knows the selector. */
    private Miss whyHeadersDiffer(Link link) {
        Miss ofSelector = link.target() instanceof QueueNode queue ? selectorMissOf(queue) : null;
        if (ofSelector != null) {
            return ofSelector;
        }
        String reason = UnmetHeaders.of(link.arguments(), message).stream()
                .limit(MAX_HEADERS_NAMED)
                .map(name -> {
                    Object wanted = link.arguments().get(name);
                    return name + " is " + Mismatch.show(message.header(name)) + ", and the binding wants "
                            + (wanted == null ? "any value" : Mismatch.show(wanted));
                })
                .collect(Collectors.joining("; "));
        return new Miss(reason.isEmpty() ? "the binding wants any of its headers, and names none" : reason, null);
    }

    private @Nullable Miss selectorMissOf(QueueNode queue) {
        Subscription terms = queue.subscription();
        return terms == null
                ? null
                : selectorMisses
                        .computeIfAbsent(queue, unused -> Optional.ofNullable(missOf(terms.selector())))
                        .orElse(null);
    }

    private @Nullable Miss missOf(@Nullable Selector selector) {
        Mismatch mismatch = selector == null ? null : selector.whyNot(message);
        return mismatch == null ? null : new Miss(mismatch.reason(), mismatch.clause());
    }

    private String key() {
        return Mismatch.show(message.address().routingKey());
    }
}
