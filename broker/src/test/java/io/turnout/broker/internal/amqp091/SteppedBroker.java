package io.turnout.broker.internal.amqp091;

import io.turnout.broker.BrokerConfig;
import io.turnout.broker.internal.connection.Services;
import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.kernel.Agenda;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.routing.ExchangeTypes;
import io.turnout.broker.internal.security.Accounts;
import io.turnout.broker.internal.security.Authenticator;
import io.turnout.broker.internal.server.MemoryJournal;
import io.turnout.broker.internal.server.Server;
import java.util.ArrayList;
import java.util.List;

/** A broker with no data folder and no threads, whose clock moves only when the test says so. */
public final class SteppedBroker {
    private static final int TICK_MILLIS = 5;

    final Kernel kernel;
    private final Core core;
    private final Services services;
    private final List<SteppedClient> clients = new ArrayList<>();
    private long nowMillis;

    public SteppedBroker(long memoryBytes) {
        this(memoryBytes, new MemoryJournal());
    }

    SteppedBroker(long memoryBytes, Journal journal) {
        kernel = new Kernel(
                Server.limitsOf(BrokerConfig.builder().memoryBytes(memoryBytes).build()),
                new Timers(),
                new Agenda(),
                new Log(journal, 1),
                new MemoryBudget(memoryBytes, journal));
        Accounts accounts = new Accounts(kernel.log());
        core = new Core(kernel, accounts, ExchangeTypes.load());
        services = new Services(core, new Authenticator(accounts, kernel, Runnable::run, Runnable::run), null, null);
        core.addVirtualHost("/");
        accounts.addGuest();
    }

    public Services services() {
        return services;
    }

    SteppedClient connect() {
        return accept().open();
    }

    /** A client that has not logged in. */
    SteppedClient accept() {
        SteppedClient client = new SteppedClient(this, services);
        clients.add(client);
        return client;
    }

    long depthOf(String queue) {
        return core.realm("/").host().queues().get(queue).queue().messageCount();
    }

    long unsentBytes() {
        return clients.stream().mapToLong(SteppedClient::unsentBytes).sum();
    }

    void pass(long millis) {
        for (long left = millis; left > 0; left -= TICK_MILLIS) {
            nowMillis += TICK_MILLIS;
            kernel.timers().setTime(nowMillis, nowMillis);
            settle();
        }
    }

    /** Does all that can be done without time passing. */
    public void settle() {
        boolean moved;
        do {
            moved = core.endTurn();
            for (SteppedClient client : clients) {
                moved |= client.step();
                kernel.agenda().finishCommand();
            }
        } while (moved);
    }
}
