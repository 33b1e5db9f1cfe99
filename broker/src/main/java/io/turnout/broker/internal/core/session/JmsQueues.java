package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.topology.QueueNode;
import io.turnout.broker.internal.core.topology.Queues;
import io.turnout.broker.internal.core.topology.Temporaries;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.broker.internal.core.topology.VirtualTopics;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.VendorNames;
import io.turnout.internal.mapping.WireNames;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the queue behind a JMS destination, making it on first use. */
public final class JmsQueues {
    private JmsQueues() {}

    /** The queue, for a client that wants to consume from it. */
    public static Queue toRead(Client client, String name) {
        if (Temporaries.isQueue(name)) {
            return client.host().temporaries().ownedQueue(name, client.owner()).queue();
        }
        client.rights().checkQueue(Permission.READ, name);
        resolve(client, name);
        return client.host().queues().get(name, client.owner()).queue();
    }

    /** The queue, for a client that wants to look at it. JMS lets other connections browse a temporary one. */
    public static Queue toBrowse(Client client, String name) {
        return Temporaries.isQueue(name)
                ? client.host()
                        .temporaries()
                        .browsableQueue(name, client.owner(), client.rights())
                        .queue()
                : toRead(client, name);
    }

    /** Refuses a client that may not read the queue or, if it is a subscription, its topic. */
    public static void checkReadable(Client client, String name) {
        client.host().subscriptions().checkReadable(client.host().queues().get(name), client.rights());
    }

    /** Sees to it that the queue has the settings, if any, that a request carries from its destination's options. */
    public static void configure(Client client, String name, Table request) {
        Map<String, @Nullable Object> arguments =
                request.table(WireNames.QUEUE_ARGUMENTS).fields();
        if (arguments.isEmpty()) {
            return;
        }
        if (!WireNames.DESTINATION_ARGUMENTS.containsAll(arguments.keySet())) {
            throw new AmqpException(
                    ReplyCode.PRECONDITION_FAILED, "a destination can set only " + WireNames.DESTINATION_ARGUMENTS);
        }
        resolve(client, name);
        Queues queues = client.host().queues();
        QueueNode node = queues.get(name);
        if (!queues.honours(node, arguments)) {
            client.rights().checkQueue(Permission.CONFIGURE, name);
            queues.amend(node, arguments);
        }
    }

    static void resolve(Client client, String name) {
        Queues queues = client.host().queues();
        if (queues.find(name) != null) {
            return;
        }
        boolean nameable =
                !name.isEmpty() && !name.startsWith(VirtualHost.RESERVED_PREFIX) && WireText.fitsShortString(name);
        if (!nameable || !client.kernel().limits().autoCreateQueues()) {
            throw queues.notFound(name);
        }
        String objection = VirtualTopics.topicOf(name) == null
                ? VendorNames.objectionToQueue(name)
                : VendorNames.objectionTo(name);
        if (objection != null) {
            throw new AmqpException(ReplyCode.NOT_FOUND, objection);
        }
        client.rights().checkQueue(Permission.CONFIGURE, name);
        VirtualTopics.checkMayCreate(name, client.rights());
        queues.checkRoomFor(name);
        queues.createAutomatically(name);
    }
}
