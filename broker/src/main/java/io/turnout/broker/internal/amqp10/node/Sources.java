package io.turnout.broker.internal.amqp10.node;

import io.turnout.broker.internal.amqp10.wire.Fault;
import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.Intake;
import io.turnout.broker.internal.core.session.JmsQueues;
import io.turnout.broker.internal.core.topology.Subscription;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.mapping.ExchangeAddress;
import io.turnout.internal.mapping.WireNames;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.apache.qpid.protonj2.types.messaging.TerminusDurability;
import org.apache.qpid.protonj2.types.messaging.TerminusExpiryPolicy;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.Attach;
import org.jspecify.annotations.Nullable;

/** Turns the attach of a receiving client into the queue to read and the terms to read it on. */
public final class Sources {
    private static final Symbol COPY = Symbol.valueOf("copy");
    private static final Symbol MOVE = Symbol.valueOf("move");
    private static final List<Symbol> PRIORITY_KEYS =
            List.of(Symbol.valueOf("priority"), Symbol.valueOf("rabbitmq:priority"));

    private final Client client;
    private final Attach attach;

    private Sources(Client client, Attach attach) {
        this.client = client;
        this.attach = attach;
    }

    public static Supply open(Client client, Attach attach) {
        Sources sources = new Sources(client, attach);
        return attach.getSource() == null ? sources.resume() : sources.open(attach.getSource());
    }

    private Supply open(Source asked) {
        Filters filters = Filters.of(asked, client.kernel().limits());
        Source source = new Source()
                .setAddress(asked.getAddress())
                .setFilter(asked.getFilter())
                .setDefaultOutcome(asked.getDefaultOutcome())
                .setCapabilities(Capabilities.honoured(asked.getCapabilities()));
        DynamicNode dynamic = asked.isDynamic() ? DynamicNode.create(client, asked.getCapabilities()) : null;
        if (dynamic != null) {
            source.setAddress(dynamic.address()).setDynamic(true).setDynamicNodeProperties(DynamicNode.properties());
        } else if (source.getAddress() == null) {
            throw new Fault(AmqpError.INVALID_FIELD, "a source needs an address, or else must be dynamic");
        }
        try {
            Place place = Place.of(client, source.getAddress(), asked.getCapabilities());
            return place.isQueue()
                    ? read(source, place, filters, COPY.equals(asked.getDistributionMode()), dynamic)
                    : subscribe(source, termsOf(asked, place, filters), place.manner(), dynamic);
        } catch (AmqpException refused) {
            if (dynamic != null) {
                dynamic.delete();
            }
            throw refused;
        }
    }

    private Supply read(Source source, Place place, Filters filters, boolean browse, @Nullable DynamicNode dynamic) {
        if (filters.noLocal()) {
            throw new Fault(AmqpError.NOT_IMPLEMENTED, "the no-local filter applies to topics, and this is a queue");
        }
        String name = place.routingKey();
        if (place.manner() == Intake.Manner.AMQP && client.host().queues().find(name) == null) {
            client.rights().checkQueue(Permission.READ, name);
            throw client.host().queues().notFound(name);
        }
        Queue queue = browse ? JmsQueues.toBrowse(client, name) : JmsQueues.toRead(client, name);
        JmsQueues.checkReadable(client, name);
        Consumer.Role role = browse ? Consumer.Role.BROWSER : Consumer.Role.SHARED;
        source.setDistributionMode(browse ? COPY : MOVE);
        return new Supply(
                source, queue, new Consumer.Terms(role, filters.selector(), priority()), place.manner(), null, dynamic);
    }

    private Subscription termsOf(Source asked, Place place, Filters filters) {
        boolean durable = asked.getDurable() != null && asked.getDurable() != TerminusDurability.NONE;
        boolean shared = Capabilities.has(asked.getCapabilities(), Capabilities.SHARED);
        boolean global = shared && Capabilities.has(asked.getCapabilities(), Capabilities.GLOBAL);
        return new Subscription(
                global ? null : client.clientId(),
                durable || shared ? subscriptionName(shared) : null,
                durable,
                shared,
                place.exchange(),
                place.routingKey(),
                filters.selector(),
                filters.noLocal(),
                client.rights().user());
    }

    /** With no source, the link's name is that of a durable subscription, and the broker says what its source is. */
    private Supply resume() {
        boolean global = Capabilities.has(attach.getDesiredCapabilities(), Capabilities.GLOBAL);
        Subscription found = client.host()
                .subscriptions()
                .durable(global ? null : client.clientId(), subscriptionName(global), client.rights());
        String topic = found.exchange().equals(WireNames.TOPIC_EXCHANGE)
                ? found.routingKey()
                : new ExchangeAddress(found.exchange(), found.routingKey()).format();
        Source source = new Source()
                .setAddress(WireNames.TOPIC_REPLY_PREFIX + topic)
                .setFilter(new Filters(found.selector(), found.noLocal()).stated())
                .setCapabilities(Capabilities.TOPIC);
        return subscribe(source, found, Intake.Manner.JMS, null);
    }

    private Supply subscribe(Source source, Subscription terms, Intake.Manner manner, @Nullable DynamicNode dynamic) {
        Queue queue = client.host()
                .subscriptions()
                .open(terms, List.of(), client.owner(), client.rights())
                .queue();
        source.setDistributionMode(COPY);
        if (terms.durable()) {
            source.setDurable(TerminusDurability.UNSETTLED_STATE).setExpiryPolicy(TerminusExpiryPolicy.NEVER);
        }
        Consumer.Terms reading = new Consumer.Terms(Consumer.Role.SHARED, null, priority());
        return new Supply(source, queue, reading, manner, terms.durable() ? terms : null, dynamic);
    }

    /** Links of one shared subscription need names of their own, which differ after a bar. */
    private String subscriptionName(boolean shared) {
        int bar = shared ? attach.getName().indexOf('|') : -1;
        return bar < 0 ? attach.getName() : attach.getName().substring(0, bar);
    }

    private int priority() {
        Map<Symbol, Object> properties = Objects.requireNonNullElse(attach.getProperties(), Map.of());
        for (Symbol key : PRIORITY_KEYS) {
            if (properties.get(key) instanceof Number priority) {
                return priority.intValue();
            }
        }
        return 0;
    }
}
