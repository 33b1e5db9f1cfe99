package io.turnout.broker.internal.amqp091.jms;

import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.Consumer.Role;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.JmsQueues;
import io.turnout.broker.internal.core.topology.Selectors;
import io.turnout.broker.internal.core.topology.Subscription;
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
        int priority = (int) arguments.number("priority", 0);
        if (queue == null) {
            return new Source(subscribe(client, arguments, selector), new Consumer.Terms(role, null, priority));
        }
        JmsQueues.configure(client, queue, arguments);
        if (arguments.flag("browse")) {
            return new Source(JmsQueues.toBrowse(client, queue), new Consumer.Terms(Role.BROWSER, selector, 0));
        }
        return new Source(JmsQueues.toRead(client, queue), new Consumer.Terms(role, selector, priority));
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
        return client.host()
                .subscriptions()
                .open(asked, arguments.tables("bindings"), client.owner(), client.rights())
                .queue();
    }
}
