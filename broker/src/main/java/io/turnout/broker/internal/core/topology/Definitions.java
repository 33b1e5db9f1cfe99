package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.queue.QueueDeclaration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Topology as it stands in the log. The kinds and attribute names here are part of the storage format. */
public final class Definitions {
    public static final String VHOST = "vhost";
    public static final String EXCHANGE = "exchange";
    public static final String QUEUE = "queue";
    public static final String BINDING = "binding";

    private Definitions() {}

    public static LogRecord.Define of(VirtualHost host) {
        Map<String, @Nullable Object> attributes = attributes(host);
        attributes.putAll(host.labels().attributes());
        return new LogRecord.Define(host.id(), VHOST, attributes);
    }

    static LogRecord.Define of(VirtualHost host, Exchange exchange) {
        ExchangeDeclaration declared = exchange.declaration();
        Map<String, @Nullable Object> attributes = attributes(host);
        attributes.put("name", declared.name());
        attributes.put("type", declared.type());
        attributes.put("auto-delete", declared.autoDelete());
        attributes.put("internal", declared.internal());
        attributes.put("arguments", declared.arguments());
        return new LogRecord.Define(exchange.loggedId, EXCHANGE, attributes);
    }

    static LogRecord.Define of(VirtualHost host, QueueNode node) {
        QueueDeclaration declared = node.queue().declaration();
        Map<String, @Nullable Object> attributes = attributes(host);
        attributes.put("name", declared.name());
        attributes.put("auto-delete", declared.autoDelete());
        attributes.put("arguments", declared.arguments());
        attributes.put("automatic", node.automatic);
        attributes.put("paused", node.queue().isPaused());
        if (node.subscription != null) {
            attributes.put("subscription", node.subscription.attributes());
        }
        return new LogRecord.Define(node.queue().id(), QUEUE, attributes);
    }

    static LogRecord.Define of(VirtualHost host, Link link) {
        Map<String, @Nullable Object> attributes = attributes(host);
        attributes.put("source", link.source().name());
        attributes.put("destination", link.destination());
        attributes.put("to-exchange", link.target() instanceof Exchange);
        attributes.put("key", link.key());
        attributes.put("arguments", link.arguments());
        return new LogRecord.Define(link.loggedId, BINDING, attributes);
    }

    public static void restoreExchange(VirtualHost host, long id, Table logged) {
        ExchangeDeclaration declared = new ExchangeDeclaration(
                logged.text("name"),
                logged.text("type"),
                true,
                logged.flag("auto-delete"),
                logged.flag("internal"),
                logged.table("arguments").fields());
        host.exchanges().create(declared).loggedId = id;
    }

    public static QueueNode restoreQueue(VirtualHost host, long id, Table logged) {
        QueueDeclaration declared = new QueueDeclaration(
                logged.text("name"),
                true,
                false,
                logged.flag("auto-delete"),
                logged.table("arguments").fields());
        Table terms = logged.table("subscription");
        Subscription subscription = terms.fields().isEmpty() ? null : Subscription.restore(terms);
        QueueNode node = host.queues().install(id, declared, null, subscription);
        node.automatic = logged.flag("automatic");
        if (logged.flag("paused")) {
            node.queue().setPaused(true);
        }
        return node;
    }

    public static void restoreBinding(VirtualHost host, long id, Table logged) {
        String destination = logged.text("destination");
        Node target = logged.flag("to-exchange")
                ? host.exchanges().get(destination)
                : host.queues().get(destination);
        Exchange source = host.exchanges().get(logged.text("source"));
        Table arguments = logged.table("arguments");
        host.bindings()
                .link(source, target, logged.text("key"), arguments.fields(), Selectors.from(arguments))
                .loggedId = id;
    }

    private static Map<String, @Nullable Object> attributes(VirtualHost host) {
        Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
        attributes.put(VHOST, host.name());
        return attributes;
    }
}
