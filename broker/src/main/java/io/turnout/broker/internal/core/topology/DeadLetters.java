package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Handling;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.queue.DeathReason;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.JmsHeaders;
import io.turnout.internal.mapping.SubscriptionQueues;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Republishes dead messages. The caller settles the original in the same atomic step. */
final class DeadLetters {
    /** Full queues that dead-letter into one another stop here, even where a rejection hides the cycle. */
    private static final int MAX_DEPTH = 32;

    private final VirtualHost host;
    private final Kernel kernel;
    private int depth;

    DeadLetters(VirtualHost host, Kernel kernel) {
        this.host = host;
        this.kernel = kernel;
    }

    void republish(Queue from, Message message, DeathReason reason) {
        MessageProperties original = message.content().properties();
        List<String> copyKeys = CopyKeys.lenient(original.header(CopyKeys.CC));
        List<String> visibleKeys = new ArrayList<>(copyKeys);
        visibleKeys.add(0, message.address().routingKey());
        DeathHistory history = new DeathHistory(
                message, from.name(), reason, visibleKeys, kernel.timers().now());
        MessageProperties.Builder properties =
                original.toBuilder().expiration(null).removeHeader(JmsHeaders.EXPIRATION);
        history.writeTo(properties);

        String exchange = from.settings().deadLetterExchange();
        String newKey = from.settings().deadLetterRoutingKey();
        if (exchange == null) {
            Queue target = deadLetterQueue(from);
            Publication letter = letter(message, new Address("", target.name()), properties, List.of());
            host.enqueuing().put(letter.toMessage(kernel.log().nextId()), List.of(target));
        } else if (newKey != null) {
            route(
                    letter(message, new Address(exchange, newKey), properties.removeHeader(CopyKeys.CC), List.of()),
                    history);
        } else {
            List<String> blindKeys = message.address().blindKeys();
            Address address = new Address(exchange, message.address().routingKey(), blindKeys);
            route(
                    letter(
                            message,
                            address,
                            properties,
                            Stream.concat(copyKeys.stream(), blindKeys.stream()).toList()),
                    history);
        }
    }

    private Publication letter(
            Message dead, Address address, MessageProperties.Builder properties, List<String> extraKeys) {
        Handling handling = new Handling(
                dead.handling().persistent(),
                dead.handling().rank(),
                kernel.timers().now(),
                0,
                0);
        return new Publication(address, dead.content().with(properties.build()), handling, extraKeys, null, null);
    }

    private void route(Publication letter, DeathHistory history) {
        if (depth == MAX_DEPTH) {
            return;
        }
        List<Queue> targets = host.routing().route(letter).stream()
                .filter(queue -> !history.wouldCycleThrough(queue.name()))
                .toList();
        depth++;
        try {
            host.enqueuing().offer(letter, targets);
        } finally {
            depth--;
        }
    }

    /** Short-lived queues share one, named after their topic or kind, so that they leave no trail of queues behind. */
    private Queue deadLetterQueue(Queue from) {
        Subscription subscription = host.queues().get(from.name()).subscription;
        String origin = from.name();
        if (subscription != null && subscription.name() == null) {
            origin = subscription.routingKey();
        }
        if (Temporaries.isQueue(origin)
                || (subscription != null && Temporaries.isTopic(subscription.exchange(), origin))) {
            origin = "amq.temporary";
        }
        String name = Queue.DEAD_LETTER_PREFIX + origin;
        name = WireText.fitsShortString(name) ? name : SubscriptionQueues.fit(name);
        QueueNode existing = host.queues().find(name);
        return (existing != null ? existing : host.queues().createAutomatically(name)).queue();
    }
}
