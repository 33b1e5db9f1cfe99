package io.turnout.broker.internal.amqp10.node;

import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.session.Intake;
import io.turnout.broker.internal.core.topology.Subscription;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.jspecify.annotations.Nullable;

/**
 * The source of a link that a client receives on.
 *
 * @param source as the broker states it back
 * @param durable the durable subscription behind it, which ends when the link is closed and not merely detached
 */
public record Supply(
        Source source,
        Queue queue,
        Consumer.Terms terms,
        Intake.Manner manner,
        @Nullable Subscription durable,
        @Nullable DynamicNode dynamic) {}
