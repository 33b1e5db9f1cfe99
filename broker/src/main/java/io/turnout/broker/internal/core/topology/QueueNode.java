package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.policy.Policy;
import io.turnout.broker.internal.core.queue.Queue;
import org.jspecify.annotations.Nullable;

/** A queue's place in the topology: what is bound to it, who owns it, and how it came to be. */
public final class QueueNode extends Node {
    private final Queue queue;
    final @Nullable Owner owner;
    final @Nullable Subscription subscription;

    /** Made on first use, and so still free to adopt the arguments of an explicit declaration. */
    boolean automatic;

    /** The one in force, noted because finding it means trying every pattern. */
    @Nullable
    Policy policy;

    QueueNode(Queue queue, @Nullable Owner owner, @Nullable Subscription subscription) {
        this.queue = queue;
        this.owner = owner;
        this.subscription = subscription;
    }

    public Queue queue() {
        return queue;
    }

    /** Null unless the queue is a subscription's. */
    public @Nullable Subscription subscription() {
        return subscription;
    }

    public @Nullable Policy policy() {
        return policy;
    }

    public boolean isAutomatic() {
        return automatic;
    }

    @Override
    public String name() {
        return queue.name();
    }

    @Override
    boolean survivesRestart() {
        return queue.declaration().survivesRestart();
    }
}
