package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.topology.Queues;
import io.turnout.broker.internal.core.topology.Temporaries;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.internal.amqp.WireText;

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

    /** The queue, for a client that wants to look at it. JMS lets any connection browse a temporary one. */
    public static Queue toBrowse(Client client, String name) {
        return Temporaries.isQueue(name) ? client.host().queues().get(name).queue() : toRead(client, name);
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
        client.rights().checkQueue(Permission.CONFIGURE, name);
        queues.checkRoomFor(name);
        queues.createAutomatically(name);
    }
}
