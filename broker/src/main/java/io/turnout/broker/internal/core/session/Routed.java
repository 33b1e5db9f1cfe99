package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.topology.Publication;
import java.util.List;

/** A publication that has passed every check, and the queues that it is bound for. */
public record Routed(Publication publication, List<Queue> queues) {}
