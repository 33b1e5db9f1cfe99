package io.turnout.jms.internal.classic;

import io.turnout.internal.mapping.WireNames;
import io.turnout.jms.internal.destination.TemporaryOwner;
import io.turnout.jms.internal.destination.TurnoutDestination;
import io.turnout.jms.internal.destination.TurnoutTemporaryQueue;
import io.turnout.jms.internal.destination.TurnoutTemporaryTopic;
import io.turnout.jms.internal.wire.Deadline;
import io.turnout.jms.internal.wire.Link;
import io.turnout.jms.internal.wire.Wire;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** A connection's temporary destinations, which are made again on each new wire in case the broker restarted. */
final class Temporaries implements Link.Member, TemporaryOwner {
    private final Link link;
    private final String scope = UUID.randomUUID() + ".";
    private final AtomicLong made = new AtomicLong();
    private final Set<String> live = ConcurrentHashMap.newKeySet();

    Temporaries(Link link) {
        this.link = link;
    }

    TemporaryQueue createQueue() throws JMSException {
        return new TurnoutTemporaryQueue(create(WireNames.TEMPORARY_QUEUE_PREFIX), this);
    }

    TemporaryTopic createTopic() throws JMSException {
        return new TurnoutTemporaryTopic(create(WireNames.TEMPORARY_TOPIC_PREFIX), this);
    }

    private String create(String prefix) throws JMSException {
        String name = prefix + scope + made.incrementAndGet();
        live.add(name);
        try {
            link.request("temporary.create", Map.of("name", name)).orThrow();
            return name;
        } catch (JMSException e) {
            live.remove(name);
            throw e;
        }
    }

    @Override
    public void delete(TurnoutDestination destination) throws JMSException {
        if (!isDeleted(destination)) {
            link.request("temporary.delete", Map.of("name", destination.name())).orThrow();
            live.remove(destination.name());
        }
    }

    /** Known only of this connection's own. */
    boolean isDeleted(TurnoutDestination destination) {
        return destination.isTemporary()
                && !live.contains(destination.name())
                && destination.name().contains(scope);
    }

    @Override
    public void resume(Wire wire, Deadline deadline) {
        live.forEach(name -> wire.control().tell("temporary.create", Map.of("name", name)));
    }

    @Override
    public void lost() {}

    @Override
    public void ended(JMSException cause) {
        live.clear();
    }
}
