package io.turnout.jms.internal.session;

import io.turnout.internal.mapping.JmsHeaders;
import io.turnout.internal.selector.Selector;
import io.turnout.internal.selector.SelectorException;
import io.turnout.internal.selector.SelectorPlanner;
import io.turnout.jms.internal.destination.TurnoutDestination;
import io.turnout.jms.internal.wire.Failures;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a consumer reads, as the arguments of {@code consume}. */
public final class Source {
    /** The kinds of named subscription. */
    public enum Subscription {
        DURABLE,
        SHARED,
        SHARED_DURABLE
    }

    private final TurnoutDestination destination;
    private final @Nullable String selector;
    private final Map<String, @Nullable Object> arguments = new HashMap<>();
    private boolean noLocal;
    private boolean browse;

    private Source(TurnoutDestination destination, @Nullable String selector, boolean noLocal) throws JMSException {
        this.destination = destination;
        this.selector = selector == null || selector.isBlank() ? null : selector;
        arguments.putAll(destination.options().consumerArguments());
        arguments.putAll(destination.options().queueRequest());
        if (readsQueue()) {
            arguments.put("queue", destination.routingKey());
        } else {
            this.noLocal = noLocal;
            arguments.put("exchange", destination.exchange());
            arguments.put("routing-key", destination.routingKey());
            arguments.put("no-local", noLocal);
        }
        if (this.selector != null) {
            Selector compiled = compile(this.selector);
            arguments.put(JmsHeaders.SELECTOR_ARGUMENT, this.selector);
            if (!readsQueue()) {
                arguments.put("bindings", SelectorPlanner.plan(compiled));
            }
        }
    }

    public static Source of(TurnoutDestination destination, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return new Source(destination, selector, noLocal);
    }

    public static Source subscription(
            TurnoutDestination topic, Subscription kind, String name, @Nullable String selector, boolean noLocal)
            throws JMSException {
        Source source = new Source(topic, selector, noLocal);
        if (source.readsQueue()) {
            throw new InvalidDestinationException("A subscription needs a topic, but " + topic.name() + " is a queue");
        }
        source.arguments.put("subscription", name);
        source.arguments.put("durable", kind != Subscription.SHARED);
        source.arguments.put("shared", kind != Subscription.DURABLE);
        return source;
    }

    public static Source browse(TurnoutDestination queue, @Nullable String selector) throws JMSException {
        Source source = new Source(queue, selector, false);
        if (!source.readsQueue()) {
            throw new InvalidDestinationException("Only a queue can be browsed, and " + queue.name() + " is not one");
        }
        source.browse = true;
        source.arguments.put("browse", true);
        return source;
    }

    public static Selector compile(String selector) throws InvalidSelectorException {
        try {
            return Selector.compile(selector);
        } catch (SelectorException e) {
            throw Failures.because(new InvalidSelectorException(e.getMessage()), e);
        }
    }

    public TurnoutDestination destination() {
        return destination;
    }

    public @Nullable String selector() {
        return selector;
    }

    public boolean noLocal() {
        return noLocal;
    }

    boolean isBrowse() {
        return browse;
    }

    private boolean readsQueue() {
        return destination.exchange().isEmpty();
    }

    /**
     * Other consumers get no credit until they are first read, so that an idle one hides nothing from its rivals or
     * from browsers. One that selects from a queue usually wants a single message, and is saved a round trip.
     */
    boolean fetchesAtOnce() {
        return !browse && readsQueue() && selector != null;
    }

    /** Whether its queue is still there after a failover, so that acknowledgements are worth repeating. */
    boolean outlivesWire() {
        return readsQueue() || arguments.containsKey("subscription");
    }

    Map<String, @Nullable Object> arguments() {
        return new HashMap<>(arguments);
    }
}
