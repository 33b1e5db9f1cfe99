package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.access.ObjectBudget;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Limits;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.selector.Selector;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Adds and removes the bindings of one vhost. An auto-delete exchange goes with its last one. */
public final class Bindings {
    private final VirtualHost host;
    private final Log log;
    private final Limits limits;

    Bindings(VirtualHost host, Kernel kernel) {
        this.host = host;
        this.log = kernel.log();
        this.limits = kernel.limits();
    }

    /** Refuses a client a binding that would be new, if there is no memory for one. */
    public void checkRoomFor(Exchange source, Node target, String key, Map<String, @Nullable Object> arguments) {
        ObjectBudget objects = host.quotas().objects();
        if (objects.isFull() && !target.inbound.containsKey(Link.Identity.of(source, key, arguments))) {
            objects.checkRoomToDeclare("a binding to '" + target.name() + "'");
        }
    }

    public void bind(Exchange source, Node target, String key, Map<String, @Nullable Object> arguments) {
        Link link = link(source, target, key, arguments, Selectors.from(new Table(arguments), limits));
        if (link.loggedId == 0 && source.survivesRestart() && target.survivesRestart()) {
            link.loggedId = log.nextId();
            log.append(Definitions.of(host, link));
        }
    }

    public void unbind(Exchange source, Node target, String key, Map<String, @Nullable Object> arguments) {
        Link link = target.inbound.get(Link.Identity.of(source, key, arguments));
        if (link != null) {
            log.atomically(() -> remove(List.of(link)));
        }
    }

    /** Makes the binding without logging it, or finds it. */
    Link link(
            Exchange source,
            Node target,
            String key,
            Map<String, @Nullable Object> arguments,
            @Nullable Selector selector) {
        Link.Identity identity = Link.Identity.of(source, key, arguments);
        Link existing = target.inbound.get(identity);
        if (existing != null) {
            return existing;
        }
        Link link = new Link(identity, target, arguments, selector);
        try {
            source.router.add(link);
        } catch (IllegalArgumentException e) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, String.valueOf(e.getMessage()));
        }
        host.quotas().objects().count(ObjectBudget.bytesOfBinding(key, arguments));
        source.outbound.add(link);
        target.inbound.put(identity, link);
        return link;
    }

    public void removeWithBindings(Exchange exchange) {
        log.atomically(() -> {
            host.exchanges().drop(exchange);
            remove(exchange.outbound);
            remove(exchange.inbound.values());
        });
    }

    /** Works from a list, since a chain of auto-delete exchanges may be longer than the stack is deep. */
    void remove(Collection<Link> links) {
        Queue<Link> doomed = new ArrayDeque<>(links);
        for (Link link = doomed.poll(); link != null; link = doomed.poll()) {
            Exchange source = link.source();
            if (!source.outbound.remove(link)) {
                continue;
            }
            host.quotas().objects().count(-ObjectBudget.bytesOfBinding(link.key(), link.arguments()));
            source.router.remove(link);
            link.target().inbound.remove(link.identity());
            if (link.loggedId != 0) {
                log.append(new LogRecord.Undefine(link.loggedId));
            }
            if (source.declaration().autoDelete()
                    && source.outbound.isEmpty()
                    && host.exchanges().drop(source)) {
                doomed.addAll(source.inbound.values());
            }
        }
    }
}
