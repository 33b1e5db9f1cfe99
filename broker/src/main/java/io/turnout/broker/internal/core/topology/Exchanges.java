package io.turnout.broker.internal.core.topology;

import io.turnout.broker.exchange.ExchangeType;
import io.turnout.broker.internal.core.access.ObjectBudget;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.queue.QueueArguments;
import io.turnout.broker.internal.routing.ExchangeTypes;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.mapping.WireNames;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The exchanges of one vhost. The default exchange is not among them: it is a rule of {@link Routing}. */
public final class Exchanges {
    public static final String TRACE = "amq.rabbitmq.trace";

    private final VirtualHost host;
    private final ExchangeTypes types;
    private final Log log;
    private final Map<String, Exchange> byName = new LinkedHashMap<>();

    Exchanges(VirtualHost host, ExchangeTypes types, Log log) {
        this.host = host;
        this.types = types;
        this.log = log;
        predeclare("amq.direct", "direct", false);
        predeclare("amq.fanout", "fanout", false);
        predeclare("amq.headers", "headers", false);
        predeclare("amq.match", "headers", false);
        predeclare(WireNames.TOPIC_EXCHANGE, "topic", false);
        predeclare(TRACE, "topic", true);
    }

    public Collection<Exchange> all() {
        return Collections.unmodifiableCollection(byName.values());
    }

    public @Nullable Exchange find(String name) {
        return byName.get(name);
    }

    public Exchange get(String name) {
        Exchange exchange = byName.get(name);
        if (exchange == null) {
            throw new AmqpException(ReplyCode.NOT_FOUND, "no " + describe(name));
        }
        return exchange;
    }

    public boolean offers(String type) {
        return type.equals(Exchange.DELAYED_TYPE) || types.find(type) != null;
    }

    /** Refuses a client an exchange that would be new, if there is no memory for one. */
    public void checkRoomFor(String name) {
        if (!byName.containsKey(name)) {
            host.quotas().objects().checkRoomToDeclare(describe(name));
        }
    }

    public void declare(ExchangeDeclaration asked) {
        checkType(asked.type());
        Exchange existing = byName.get(asked.name());
        if (existing != null) {
            checkEquivalent(asked, existing.declaration());
            return;
        }
        if (asked.name().startsWith(VirtualHost.RESERVED_PREFIX)) {
            throw new AmqpException(
                    ReplyCode.ACCESS_REFUSED, "exchange name '" + asked.name() + "' contains reserved prefix 'amq.*'");
        }
        Exchange exchange = create(asked);
        if (asked.durable()) {
            exchange.loggedId = log.nextId();
            log.append(Definitions.of(host, exchange));
        }
    }

    public void delete(String name, boolean ifUnused) {
        if (name.startsWith(VirtualHost.RESERVED_PREFIX)) {
            throw new AmqpException(ReplyCode.ACCESS_REFUSED, "deletion of system " + describe(name) + " not allowed");
        }
        Exchange exchange = byName.get(name);
        if (exchange == null) {
            return;
        }
        if (ifUnused && !exchange.outbound.isEmpty()) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, describe(name) + " in use");
        }
        host.bindings().removeWithBindings(exchange);
    }

    public String describe(String name) {
        return "exchange '" + name + "' in vhost '" + host.name() + "'";
    }

    /** Makes the exchange without logging it. */
    Exchange create(ExchangeDeclaration asked) {
        QueueArguments.exchangeName(describe(asked.name()), asked.arguments(), Exchange.ALTERNATE_ARGUMENT);
        String routingType = routingTypeOf(asked);
        try {
            Exchange exchange =
                    new Exchange(asked, routingType, typeOf(routingType).newRouter(asked.arguments()));
            host.policies().applyTo(exchange);
            exchange.countedBytes = ObjectBudget.EXCHANGE_BYTES + ObjectBudget.bytesOf(asked.arguments());
            host.quotas().objects().count(exchange.countedBytes);
            byName.put(asked.name(), exchange);
            return exchange;
        } catch (IllegalArgumentException e) {
            throw invalid(asked, "invalid arguments", String.valueOf(e.getMessage()));
        }
    }

    /** Forgets the exchange, and says whether it was still there. Its bindings are the caller's to remove. */
    boolean drop(Exchange exchange) {
        boolean present = byName.remove(exchange.name(), exchange);
        if (present) {
            host.quotas().objects().count(-exchange.countedBytes);
        }
        if (present && exchange.loggedId != 0) {
            log.append(new LogRecord.Undefine(exchange.loggedId));
        }
        return present;
    }

    private void predeclare(String name, String type, boolean internal) {
        create(new ExchangeDeclaration(name, type, true, false, internal, Map.of()));
    }

    private String routingTypeOf(ExchangeDeclaration asked) {
        if (!asked.type().equals(Exchange.DELAYED_TYPE)) {
            return asked.type();
        }
        if (asked.arguments().get(Exchange.DELAYED_ROUTING_ARGUMENT) instanceof String type
                && types.find(type) != null) {
            return type;
        }
        throw invalid(asked, "invalid arg 'x-delayed-type'", "it must name an existing exchange type");
    }

    private void checkType(String name) {
        if (!name.equals(Exchange.DELAYED_TYPE)) {
            typeOf(name);
        }
    }

    private ExchangeType typeOf(String name) {
        ExchangeType type = types.find(name);
        if (type == null) {
            throw new AmqpException(
                    ReplyCode.PRECONDITION_FAILED,
                    (name.isEmpty() ? "invalid" : "unknown") + " exchange type '" + name + "'");
        }
        return type;
    }

    private void checkEquivalent(ExchangeDeclaration asked, ExchangeDeclaration current) {
        Equivalence equivalence = new Equivalence(describe(asked.name()));
        equivalence.check("type", asked.type(), current.type());
        equivalence.check("durable", asked.durable(), current.durable());
        equivalence.check("auto_delete", asked.autoDelete(), current.autoDelete());
        equivalence.check("internal", asked.internal(), current.internal());
        equivalence.checkArguments(
                List.of(Exchange.ALTERNATE_ARGUMENT, Exchange.DELAYED_ROUTING_ARGUMENT),
                asked.arguments(),
                current.arguments());
    }

    private AmqpException invalid(ExchangeDeclaration asked, String what, String why) {
        return new AmqpException(ReplyCode.PRECONDITION_FAILED, what + " for " + describe(asked.name()) + ": " + why);
    }
}
