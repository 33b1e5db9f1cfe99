package io.turnout.broker.internal.core.topology;

import java.util.LinkedHashSet;
import java.util.Set;

/** Who holds exclusive queues and temporary topics. That is a connection, but a JMS one keeps it across a failover. */
public final class Owner {
    final Set<QueueNode> queues = new LinkedHashSet<>();
    final Set<String> topics = new LinkedHashSet<>();

    public boolean holdsNothing() {
        return queues.isEmpty() && topics.isEmpty();
    }
}
