package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.access.Rights;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.topology.Owner;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.internal.amqp.AmqpException;
import org.jspecify.annotations.Nullable;

/** One connection that has logged in to a vhost. */
public final class Client {
    /** Ends a connection from the broker's side. By the time it returns, {@link Clients#leave} has been called. */
    public interface Evictor {
        void evict(AmqpException reason);
    }

    private final Realm realm;
    private final Kernel kernel;
    private final Rights rights;
    private final Evictor evictor;
    Owner owner = new Owner();
    int channels;

    @Nullable
    String clientId;

    Clients.@Nullable Lease lease;

    public Client(Realm realm, Kernel kernel, Rights rights, Evictor evictor) {
        this.realm = realm;
        this.kernel = kernel;
        this.rights = rights;
        this.evictor = evictor;
    }

    public Realm realm() {
        return realm;
    }

    public VirtualHost host() {
        return realm.host();
    }

    public Kernel kernel() {
        return kernel;
    }

    public Rights rights() {
        return rights;
    }

    public Owner owner() {
        return owner;
    }

    public @Nullable String clientId() {
        return clientId;
    }

    /** Counts a new channel, or refuses it if the user has as many as it may. */
    public void openChannel() {
        host().quotas().openChannel(rights.user());
        channels++;
    }

    public void closeChannel() {
        host().quotas().closeChannels(rights.user(), 1);
        channels--;
    }

    public void evict(AmqpException reason) {
        evictor.evict(reason);
    }
}
