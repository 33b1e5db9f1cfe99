package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.kernel.Refusal;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.core.topology.Owner;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The clients in one vhost: who has which client ID, and what waits for a JMS connection to come back. */
public final class Clients {
    private static final long MAX_RESUME_WINDOW_MILLIS = 600_000;

    /** How a connection ended. */
    public enum Parting {
        CLOSED,
        LOST
    }

    private final VirtualHost host;
    private final Timers timers;
    private final Set<Client> connected = new LinkedHashSet<>();
    private final Map<String, Client> byClientId = new HashMap<>();
    private final Map<String, Integer> sharersByClientId = new HashMap<>();
    private final Map<Ticket, Lease> leases = new HashMap<>();

    Clients(VirtualHost host, Timers timers) {
        this.host = host;
        this.timers = timers;
    }

    public List<Client> all() {
        return List.copyOf(connected);
    }

    public int count() {
        return connected.size();
    }

    public void join(Client client) {
        connected.add(client);
    }

    /** Names the client by its token. An earlier connection with that token is fenced, and what it held passes on. */
    public void attach(Client client, String token, long resumeWindowMillis) {
        if (client.lease != null || !client.owner.holdsNothing()) {
            throw new Refusal(Refusal.Reason.STATE, "attach must be a connection's first request");
        }
        Ticket ticket = new Ticket(client.rights().user(), token);
        Lease earlier = leases.get(ticket);
        if (earlier != null) {
            takeOver(earlier, client);
        }
        long window = Math.min(resumeWindowMillis, MAX_RESUME_WINDOW_MILLIS);
        client.lease = new Lease(ticket, window, client);
        leases.put(ticket, client.lease);
    }

    public void claimClientId(Client client, String clientId) {
        if (client.clientId != null && !client.clientId.equals(clientId)) {
            throw new Refusal(
                    Refusal.Reason.STATE, "this connection already has the client ID '" + client.clientId + "'");
        }
        if (sharersByClientId.containsKey(clientId) || byClientId.computeIfAbsent(clientId, id -> client) != client) {
            throw inUse(clientId);
        }
        client.clientId = clientId;
    }

    /** Gives the client an ID that others may have too, as an AMQP 1.0 container's connections do, unless it is claimed. */
    public void shareClientId(Client client, String clientId) {
        if (byClientId.containsKey(clientId)) {
            throw inUse(clientId);
        }
        sharersByClientId.merge(clientId, 1, Integer::sum);
        client.clientId = clientId;
    }

    /** Called once the client's sessions are closed. Its client ID is free at once. */
    public void leave(Client client, Parting parting) {
        connected.remove(client);
        host.quotas().closeChannels(client.rights().user(), client.channels);
        host.quotas().closeConnection(client.rights().user());
        byClientId.remove(client.clientId, client);
        sharersByClientId.computeIfPresent(client.clientId, (id, sharers) -> sharers == 1 ? null : sharers - 1);
        Lease lease = client.lease;
        if (lease == null) {
            host.temporaries().release(client.owner);
        } else if (parting == Parting.LOST && !client.owner.holdsNothing()) {
            lease.holder = null;
            lease.expiry = timers.after(lease.windowMillis, () -> end(lease));
        } else {
            end(lease);
        }
    }

    private static Refusal inUse(String clientId) {
        return new Refusal(Refusal.Reason.CLIENT_ID, "client ID '" + clientId + "' is in use by another connection");
    }

    private void takeOver(Lease earlier, Client heir) {
        heir.owner = earlier.owner;
        Client holder = earlier.holder;
        if (holder != null) {
            holder.lease = null;
            holder.owner = new Owner();
            holder.evict(new AmqpException(ReplyCode.CONNECTION_FORCED, "resumed on another connection"));
        }
        if (earlier.expiry != null) {
            earlier.expiry.cancel();
        }
    }

    private void end(Lease lease) {
        leases.remove(lease.ticket);
        host.temporaries().release(lease.owner);
    }

    private record Ticket(String user, String token) {}

    /** A JMS connection's hold on its temporary destinations, which outlasts any one socket. */
    static final class Lease {
        private final Ticket ticket;
        private final long windowMillis;
        private final Owner owner;
        private @Nullable Client holder;
        private Timers.@Nullable Timer expiry;

        private Lease(Ticket ticket, long windowMillis, Client holder) {
            this.ticket = ticket;
            this.windowMillis = windowMillis;
            this.owner = holder.owner;
            this.holder = holder;
        }
    }
}
