package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.topology.VirtualHost;

/** A virtual host together with the clients and XA branches in it. */
public record Realm(VirtualHost host, Clients clients, Branches branches) {
    public Realm(VirtualHost host, Kernel kernel) {
        this(host, new Clients(host, kernel.timers()), new Branches(host, kernel));
    }
}
