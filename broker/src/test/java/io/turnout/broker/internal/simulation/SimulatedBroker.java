package io.turnout.broker.internal.simulation;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.nullValue;

import io.turnout.broker.BrokerConfig;
import io.turnout.broker.internal.amqp091.Connection;
import io.turnout.broker.internal.connection.Services;
import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.Restoration;
import io.turnout.broker.internal.core.journal.Journal;
import io.turnout.broker.internal.core.journal.Recovery;
import io.turnout.broker.internal.core.kernel.Agenda;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Limits;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.kernel.MemoryBudget;
import io.turnout.broker.internal.core.kernel.Timers;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.queue.QueueDeclaration;
import io.turnout.broker.internal.core.topology.QueueNode;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.broker.internal.routing.ExchangeTypes;
import io.turnout.broker.internal.security.Accounts;
import io.turnout.broker.internal.security.Authenticator;
import io.turnout.broker.internal.server.Server;
import io.turnout.broker.internal.store.RecoveredState;
import io.turnout.broker.internal.store.SteppedJournal;
import io.turnout.broker.internal.store.StoreSettings;
import io.turnout.broker.internal.store.disk.SimulatedDisk;
import io.turnout.broker.internal.store.log.StoreIdentity;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.UUID;

/** One life of a real protocol engine, core and store, with one client and the simulation playing every thread. */
final class SimulatedBroker implements Journal.Listener {
    private static final int BATCH_BYTES = 2048;
    private static final StoreSettings SETTINGS = new StoreSettings(16 << 10, 16 << 10);
    private static final ExchangeTypes EXCHANGE_TYPES = ExchangeTypes.load();
    private static final Limits LIMITS =
            Server.limitsOf(BrokerConfig.builder().maxDeliveries(5).build());

    /** A few messages fill it. The client's credit follows the larger limit above, so it never has to wait. */
    private static final int BUDGET_BYTES = 16 << 10;

    final SimulatedSocket socket = new SimulatedSocket();
    Throwable failure;

    private final InstantSource clock;
    private final Queue<Runnable> coreTasks = new ArrayDeque<>();
    private final Queue<Runnable> reader = new ArrayDeque<>();
    private final Queue<Runnable> maintainer = new ArrayDeque<>();
    private final SteppedJournal journal;
    private final RecoveredState recovered = new RecoveredState();
    private final Kernel kernel;
    private final Core core;
    private final Connection connection;

    SimulatedBroker(SimulatedDisk disk, InstantSource clock) throws IOException {
        this.clock = clock;
        journal = SteppedJournal.open(
                disk,
                () -> new StoreIdentity(new UUID(0x5157L << 40, disk.changes()), BATCH_BYTES),
                SETTINGS,
                new SteppedJournal.Threads(reader::add, maintainer::add, () -> {}),
                clock);
        kernel = new Kernel(
                LIMITS,
                new Timers(),
                new Agenda(),
                new Log(journal, clock.millis()),
                new MemoryBudget(BUDGET_BYTES, journal));
        kernel.timers().setTime(clock.millis(), clock.millis());
        Accounts accounts = new Accounts(kernel.log());
        core = new Core(kernel, accounts, EXCHANGE_TYPES);
        Restoration restoration = new Restoration(core, accounts::restore);
        journal.replay(recovered);
        journal.replay(restoration);
        restoration.finish();
        journal.start(coreTasks::add, this);
        if (!core.hasVirtualHosts()) {
            kernel.log().atomically(() -> provide(accounts));
        }
        connection = new Connection(
                new Services(core, new Authenticator(accounts, kernel, Runnable::run, coreTasks::add), null, null),
                socket);
        connection.start();
    }

    /** Takes the store's news and so many of the client's bytes. */
    void turnCore(int maxBytes) {
        kernel.timers().setTime(clock.millis(), clock.millis());
        while (runOne(coreTasks)) {
            kernel.agenda().finishCommand();
        }
        connection.read(socket.next(maxBytes));
        kernel.agenda().finishCommand();
        core.endTurn();
    }

    void stepWriter() {
        journal.step(clock.millis());
    }

    void stepReader() {
        runOne(reader);
    }

    void stepMaintainer() {
        runOne(maintainer);
    }

    /** Runs all but housekeeping until what the client has asked is answered. */
    void catchUp() {
        do {
            turnCore(Integer.MAX_VALUE);
            stepWriter();
            stepReader();
        } while (failure == null
                && !(coreTasks.isEmpty() && reader.isEmpty() && kernel.agenda().isEmpty()));
        assertThat(failure, nullValue());
    }

    /** The messages of each queue as the store recovered them, in their order. */
    Map<String, List<Message>> recoveredMessages() {
        Map<String, List<Message>> messages = new TreeMap<>();
        recovered.entries.forEach((queueId, entries) -> journal.read(
                entries.stream().mapToLong(Recovery.Entry::messageId).toArray(),
                read -> messages.put(host().queues().find(queueId).name(), read)));
        catchUp();
        return messages;
    }

    /** Whether each queue is bound to the fan-out exchange. */
    Map<String, Boolean> queues() {
        Map<String, Boolean> queues = new TreeMap<>();
        host().queues().all().forEach(node -> queues.put(node.name(), false));
        host().exchanges().get(Model.FAN_OUT).bindings().forEach(link -> queues.put(link.destination(), true));
        return queues;
    }

    @Override
    public void committed(long position) {
        kernel.log().commitThrough(position);
    }

    @Override
    public void written() {}

    @Override
    public void diskAlarm(boolean raised) {
        kernel.memory().setDiskAlarm(raised);
    }

    @Override
    public void failed(Throwable cause) {
        failure = cause;
    }

    private void provide(Accounts accounts) {
        core.addVirtualHost("/");
        accounts.addGuest();
        host().queues().provide(new QueueDeclaration(Model.DEAD_LETTERS, true, false, false, Map.of()));
        Map<String, Object> arguments =
                Map.of("x-dead-letter-exchange", "", "x-dead-letter-routing-key", Model.DEAD_LETTERS);
        for (String name : Model.WORK_QUEUES) {
            QueueNode queue = host().queues().provide(new QueueDeclaration(name, true, false, false, arguments));
            host().bindings().bind(host().exchanges().get(Model.FAN_OUT), queue, "", Map.of());
        }
    }

    private VirtualHost host() {
        return core.realm("/").host();
    }

    private static boolean runOne(Queue<Runnable> tasks) {
        Runnable task = tasks.poll();
        if (task != null) {
            task.run();
        }
        return task != null;
    }
}
