package io.turnout.broker.internal.amqp091.jms;

import io.turnout.broker.internal.core.kernel.Refusal;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.Consumer.Role;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.JmsQueues;
import io.turnout.broker.internal.core.topology.Selectors;
import io.turnout.broker.internal.core.topology.Subscription;
import io.turnout.broker.internal.core.topology.Temporaries;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.amqp.WireText;
import io.turnout.internal.selector.Selector;
import org.jspecify.annotations.Nullable;

/** Turns the arguments of {@code consume} into the queue to read and the terms to read it on. */
final class Sources {
    record Source(Queue queue, Consumer.Terms terms) {}

    private Sources() {}

    static Source open(Client client, Table arguments) {
        Selector selector = Selectors.from(arguments, client.kernel().limits());
        String queue = arguments.optionalText("queue");
        Role role = arguments.flag("exclusive") ? Role.PREFERRED : Role.SHARED;
        if (queue == null) {
            return new Source(subscribe(client, arguments, selector), new Consumer.Terms(role, null, 0));
        }
        if (arguments.flag("browse")) {
            return new Source(JmsQueues.toBrowse(client, queue), new Consumer.Terms(Role.BROWSER, selector, 0));
        }
        return new Source(JmsQueues.toRead(client, queue), new Consumer.Terms(role, selector, 0));
    }

    private static Queue subscribe(Client client, Table arguments, @Nullable Selector selector) {
        Subscription asked = new Subscription(
                client.clientId(),
                arguments.optionalText("subscription"),
                arguments.flag("durable"),
                arguments.flag("shared"),
                arguments.text("exchange"),
                arguments.text("routing-key"),
                selector,
                arguments.flag("no-local"),
                client.rights().user());
        if (!WireText.fitsShortString(asked.routingKey())) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, "a topic name is at most 255 bytes");
        }
        if (asked.durable() && !asked.shared() && asked.clientId() == null) {
            throw new Refusal(Refusal.Reason.STATE, "an unshared durable subscription needs a client ID");
        }
        if (Temporaries.isTopic(asked.exchange(), asked.routingKey())) {
            client.host().temporaries().checkOwnsTopic(asked.routingKey(), client.owner());
        }
        return client.host()
                .subscriptions()
                .open(asked, arguments.tables("bindings"), client.owner(), client.rights())
                .queue();
    }
}
