package io.turnout.broker.internal.core;

import io.turnout.broker.internal.core.access.Authorizer;
import io.turnout.broker.internal.core.access.Names;
import io.turnout.broker.internal.core.access.Quotas;
import io.turnout.broker.internal.core.access.Rights;
import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Agenda;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.Realm;
import io.turnout.broker.internal.core.session.Remote;
import io.turnout.broker.internal.core.session.SendMarks;
import io.turnout.broker.internal.core.topology.Definitions;
import io.turnout.broker.internal.core.topology.DuplicateIds;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.broker.internal.routing.ExchangeTypes;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The root of the broker's state. It runs in turns: its driver sets the time, feeds it whatever commands have arrived,
 * and calls {@link #endTurn}.
 */
public final class Core implements Authorizer.Enforcer {
    private final Kernel kernel;
    private final Authorizer authorizer;
    private final ExchangeTypes exchangeTypes;
    private final SendMarks marks;
    private final DuplicateIds duplicates;
    private final Quotas quotas;
    private final Map<String, Realm> realms = new LinkedHashMap<>();

    public Core(Kernel kernel, Authorizer authorizer, ExchangeTypes exchangeTypes) {
        this.kernel = kernel;
        this.authorizer = authorizer;
        this.exchangeTypes = exchangeTypes;
        this.quotas = new Quotas(kernel.limits(), authorizer);
        this.marks = new SendMarks(kernel, quotas.objects());
        this.duplicates = new DuplicateIds(kernel);
        authorizer.enforceThrough(this);
    }

    public Kernel kernel() {
        return kernel;
    }

    public ExchangeTypes exchangeTypes() {
        return exchangeTypes;
    }

    public SendMarks marks() {
        return marks;
    }

    DuplicateIds duplicates() {
        return duplicates;
    }

    public boolean hasVirtualHosts() {
        return !realms.isEmpty();
    }

    @Override
    public boolean hasVirtualHost(String name) {
        return realms.containsKey(name);
    }

    /** Their names, oldest first. */
    public List<String> virtualHosts() {
        return List.copyOf(realms.keySet());
    }

    public Realm realm(String vhost) {
        Realm realm = realms.get(vhost);
        if (realm == null) {
            throw new AmqpException(ReplyCode.NOT_ALLOWED, "vhost " + vhost + " not found");
        }
        return realm;
    }

    public void addVirtualHost(String name) {
        Names.check("vhost", name);
        if (!realms.containsKey(name)) {
            kernel.log().append(Definitions.of(install(kernel.log().nextId(), name)));
        }
    }

    /** Closes the vhost's connections and deletes all that is in it or about it. Says whether there was one. */
    public boolean deleteVirtualHost(String name) {
        Realm realm = realms.get(name);
        if (realm == null) {
            return false;
        }
        kernel.log().atomically(() -> {
            realm.clear();
            authorizer.forgetVirtualHost(name);
            kernel.log().append(new LogRecord.Undefine(realm.host().id()));
        });
        realms.remove(name);
        return true;
    }

    @Override
    public void review(String user) {
        realms.values().forEach(realm -> realm.review(user));
    }

    public void beginShutdown() {
        realms.values().forEach(realm -> realm.host().beginShutdown());
    }

    /** Lets a user who has logged in into a vhost. */
    public Client admit(String user, String vhost, Remote remote) {
        Realm realm = realm(vhost);
        if (!authorizer.mayEnter(user, vhost)) {
            throw new AmqpException(
                    ReplyCode.NOT_ALLOWED, "access to vhost '" + vhost + "' refused for user '" + user + "'");
        }
        quotas.openConnection(user, vhost, realm.clients().count());
        Client client = new Client(realm, kernel, new Rights(authorizer, user, vhost), remote);
        realm.clients().join(client);
        return client;
    }

    /** Does what is due, hands the turn's records to the log and its output to the sockets. Says whether work is left. */
    public boolean endTurn() {
        Agenda agenda = kernel.agenda();
        kernel.timers().runDue();
        agenda.resume();
        kernel.memory().rebalance();
        agenda.finishCommand();
        kernel.log().flush();
        agenda.finishTurn();
        return !agenda.isEmpty();
    }

    VirtualHost install(long id, String name) {
        VirtualHost host = new VirtualHost(id, name, kernel, exchangeTypes, authorizer, quotas, duplicates);
        realms.put(name, new Realm(host, kernel));
        return host;
    }
}
