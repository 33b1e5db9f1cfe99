package io.turnout.broker.internal.core.topology;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** An exchange or a queue, as something that bindings lead to. */
public abstract sealed class Node permits Exchange, QueueNode {
    final Map<Link.Identity, Link> inbound = new LinkedHashMap<>(0);

    /** The last routing run that reached it, so that none reaches it twice. */
    long visit;

    /** What the object budget was charged for it. */
    long countedBytes;

    public abstract String name();

    /** The bindings that lead to it. */
    public final Collection<Link> inbound() {
        return Collections.unmodifiableCollection(inbound.values());
    }

    abstract boolean survivesRestart();
}
