package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.access.Rights;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.queue.QueueDeclaration;
import io.turnout.broker.internal.core.topology.Exchange;
import io.turnout.broker.internal.core.topology.ExchangeDeclaration;
import io.turnout.broker.internal.core.topology.Node;
import io.turnout.broker.internal.core.topology.QueueNode;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.broker.internal.core.topology.VirtualTopics;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A client's changes to the topology, each with RabbitMQ's permission checks in RabbitMQ's order. */
public record Declarations(Client client) {
    /** A binding, by the names of its ends. */
    public record Route(
            String source, String destination, boolean toQueue, String key, Map<String, @Nullable Object> arguments) {}

    /** RabbitMQ drops line breaks from names, and clients rely on finding the same name again. */
    public static String withoutLineBreaks(String name) {
        return name.replace("\n", "").replace("\r", "");
    }

    public static String notDefault(String given) {
        String name = withoutLineBreaks(given);
        if (name.isEmpty()) {
            throw new AmqpException(ReplyCode.ACCESS_REFUSED, "operation not permitted on the default exchange");
        }
        return name;
    }

    public static void checkNotReserved(String queue) {
        if (queue.startsWith(VirtualHost.RESERVED_PREFIX)) {
            throw new AmqpException(
                    ReplyCode.ACCESS_REFUSED, "queue name '" + queue + "' contains reserved prefix 'amq.*'");
        }
    }

    public QueueNode declareQueue(QueueDeclaration asked) {
        Rights rights = client.rights();
        rights.checkQueue(Permission.CONFIGURE, asked.name());
        if (host().queues().find(asked.name()) == null) {
            VirtualTopics.checkMayCreate(asked.name(), rights);
        }
        if (asked.arguments().get("x-dead-letter-exchange") instanceof String exchange) {
            rights.checkQueue(Permission.READ, asked.name());
            rights.checkExchange(Permission.WRITE, exchange);
        }
        return host().queues().declare(asked, client.owner());
    }

    /** Returns how many messages it had. A missing queue is no error. */
    public long deleteQueue(String name, boolean ifUnused, boolean ifEmpty) {
        client.rights().checkQueue(Permission.CONFIGURE, name);
        if (host().queues().find(name) == null) {
            return 0;
        }
        QueueNode node = host().queues().get(name, client.owner());
        Queue queue = node.queue();
        if (ifUnused && queue.consumerCount() > 0) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, queue + " in use");
        }
        if (ifEmpty && queue.messageCount() + queue.scheduledCount() > 0) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, queue + " not empty");
        }
        return host().queues().delete(node);
    }

    public void declareExchange(ExchangeDeclaration asked) {
        String name = exchange(Permission.CONFIGURE, asked.name());
        if (asked.arguments().get("alternate-exchange") instanceof String alternate
                && host().exchanges().find(name) == null) {
            client.rights().checkExchange(Permission.READ, name);
            client.rights().checkExchange(Permission.WRITE, alternate);
        }
        host().exchanges().checkRoomFor(name);
        host().exchanges().declare(asked);
    }

    public void deleteExchange(String name, boolean ifUnused) {
        host().exchanges().delete(exchange(Permission.CONFIGURE, name), ifUnused);
    }

    public void bind(Route route) {
        String destination = destinationOf(route);
        Exchange source = host().exchanges().get(sourceOf(route));
        Node target = route.toQueue()
                ? host().queues().get(destination, client.owner())
                : host().exchanges().get(destination);
        host().bindings().checkRoomFor(source, target, route.key(), route.arguments());
        host().bindings().bind(source, target, route.key(), route.arguments());
    }

    /** A missing binding, or a missing end of it, is no error. */
    public void unbind(Route route) {
        String destination = destinationOf(route);
        Exchange source = host().exchanges().find(sourceOf(route));
        Node target = route.toQueue()
                ? host().queues().find(destination)
                : host().exchanges().find(destination);
        if (source != null && target != null) {
            Node own = route.toQueue() ? host().queues().get(destination, client.owner()) : target;
            host().bindings().unbind(source, own, route.key(), route.arguments());
        }
    }

    private String destinationOf(Route route) {
        if (!route.toQueue()) {
            return exchange(Permission.WRITE, route.destination());
        }
        client.rights().checkQueue(Permission.WRITE, route.destination());
        return route.destination();
    }

    private String sourceOf(Route route) {
        String name = exchange(Permission.READ, route.source());
        Exchange exchange = host().exchanges().find(name);
        if (exchange != null && exchange.routesByTopic()) {
            client.rights().checkTopic(Permission.READ, name, route.key());
        }
        return name;
    }

    private String exchange(Permission permission, String given) {
        String name = notDefault(given);
        client.rights().checkExchange(permission, name);
        return name;
    }

    private VirtualHost host() {
        return client.host();
    }
}
