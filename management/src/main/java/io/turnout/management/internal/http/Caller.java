package io.turnout.management.internal.http;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.access.Rights;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.Realm;
import io.turnout.broker.internal.security.Accounts;
import java.util.List;
import java.util.Set;

/** The user behind a request. The methods that take the core run on its thread. */
public record Caller(String name, Set<String> tags, String address, Accounts accounts) {
    public boolean has(Tag tag) {
        return tag.isAmong(tags);
    }

    public void require(Tag tag) {
        if (!has(tag)) {
            throw HttpError.notAuthorised("user '" + name + "' lacks the tag '" + tag.text() + "'");
        }
    }

    /** The vhosts whose names, topology and figures it may see. */
    public List<Realm> visible(Core core) {
        return core.virtualHosts().stream()
                .filter(this::maySee)
                .map(core::realm)
                .toList();
    }

    /** One such vhost. Only who may see them all can learn that it does not exist. */
    public Realm visible(Core core, String vhost) {
        if (!maySee(vhost)) {
            throw noAccess(vhost);
        }
        if (!core.hasVirtualHost(vhost)) {
            throw HttpError.notFound("no vhost '" + vhost + "'");
        }
        return core.realm(vhost);
    }

    /** For touching messages or topology, which takes permissions whatever the tags. */
    public Rights rights(Core core, String vhost) {
        visible(core, vhost);
        if (!accounts.mayEnter(name, vhost)) {
            throw noAccess(vhost);
        }
        return new Rights(accounts, name, vhost);
    }

    /** Whether it may know of that connection. */
    public boolean maySee(Client client) {
        return has(Tag.MONITORING) || client.rights().user().equals(name);
    }

    private boolean maySee(String vhost) {
        return has(Tag.MONITORING) || accounts.mayEnter(name, vhost);
    }

    private HttpError noAccess(String vhost) {
        return HttpError.notAuthorised("user '" + name + "' has no permissions in vhost '" + vhost + "'");
    }
}
