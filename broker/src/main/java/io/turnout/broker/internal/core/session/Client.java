package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.access.Rights;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.topology.Owner;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.internal.amqp.AmqpException;
import org.jspecify.annotations.Nullable;

/** One connection that has logged in to a vhost. */
public final class Client {
    private final Realm realm;
    private final Kernel kernel;
    private final Rights rights;
    private final Remote remote;
    private final long connectedAtMillis;
    Owner owner = new Owner();
    int channels;

    @Nullable
    String clientId;

    Clients.@Nullable Lease lease;

    public Client(Realm realm, Kernel kernel, Rights rights, Remote remote) {
        this.realm = realm;
        this.kernel = kernel;
        this.rights = rights;
        this.remote = remote;
        this.connectedAtMillis = kernel.timers().now();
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

    public Remote remote() {
        return remote;
    }

    /** What identifies one of its consumers. */
    public Consumer.Badge badge(int channel, String tag, long prefetch, boolean acknowledges) {
        return new Consumer.Badge(
                remote.name(), remote.peerAddress(), rights.user(), channel, tag, prefetch, acknowledges);
    }

    public long connectedAtMillis() {
        return connectedAtMillis;
    }

    public int channelCount() {
        return channels;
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
        remote.evict(reason);
    }
}
