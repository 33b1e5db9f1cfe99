package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.access.Authorizer;
import io.turnout.broker.internal.core.access.Quotas;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.DeathReason;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.queue.QueueHost;
import io.turnout.broker.internal.core.queue.Traffic;
import io.turnout.broker.internal.routing.ExchangeTypes;
import org.jspecify.annotations.Nullable;

/** One namespace of exchanges, queues and subscriptions. */
public final class VirtualHost implements QueueHost {
    /** Names that begin so are the broker's to give. */
    public static final String RESERVED_PREFIX = "amq.";

    private final long id;
    private final String name;
    private final Quotas quotas;
    private final DuplicateIds duplicates;
    private final Policies policies;
    private final Exchanges exchanges;
    private final Queues queues;
    private final Bindings bindings;
    private final Subscriptions subscriptions;
    private final Temporaries temporaries;
    private final Routing routing;
    private final Enqueuing enqueuing;
    private final DeadLetters deadLetters;
    private final Traffic traffic;
    private final Log log;
    private Labels labels = Labels.NONE;
    private @Nullable Tap tap;
    private boolean stopping;

    public VirtualHost(
            long id,
            String name,
            Kernel kernel,
            ExchangeTypes types,
            Authorizer authorizer,
            Quotas quotas,
            DuplicateIds duplicates) {
        this.id = id;
        this.name = name;
        this.quotas = quotas;
        this.log = kernel.log();
        this.traffic = new Traffic(kernel.timers(), null);
        this.duplicates = duplicates;
        this.policies = new Policies(this, kernel.log());
        this.exchanges = new Exchanges(this, types, kernel.log());
        this.queues = new Queues(this, kernel);
        this.bindings = new Bindings(this, kernel);
        this.subscriptions = new Subscriptions(this, kernel.log());
        this.temporaries = new Temporaries(this);
        this.routing = new Routing(this, authorizer);
        this.enqueuing = new Enqueuing(this, kernel.log());
        this.deadLetters = new DeadLetters(this, kernel);
    }

    public long id() {
        return id;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Traffic traffic() {
        return traffic;
    }

    public Labels labels() {
        return labels;
    }

    public void relabel(Labels changed) {
        if (!changed.equals(labels)) {
            labels = changed;
            log.append(Definitions.of(this));
        }
    }

    public void restoreLabels(Table logged) {
        labels = Labels.NONE.with(logged);
    }

    /** Null unless the vhost is being traced. */
    public @Nullable Tap tap() {
        return tap;
    }

    public void setTap(@Nullable Tap tap) {
        this.tap = tap;
    }

    @Override
    public void delivering(Entry entry, Consumer consumer) {
        if (tap != null) {
            tap.delivering(entry, consumer);
        }
    }

    public Policies policies() {
        return policies;
    }

    public Quotas quotas() {
        return quotas;
    }

    public DuplicateIds duplicates() {
        return duplicates;
    }

    public Exchanges exchanges() {
        return exchanges;
    }

    public Queues queues() {
        return queues;
    }

    public Bindings bindings() {
        return bindings;
    }

    public Subscriptions subscriptions() {
        return subscriptions;
    }

    public Temporaries temporaries() {
        return temporaries;
    }

    public Routing routing() {
        return routing;
    }

    public Enqueuing enqueuing() {
        return enqueuing;
    }

    /** The broker is about to end every consumer, which must not cost a durable auto-delete queue its messages. */
    public void beginShutdown() {
        stopping = true;
    }

    @Override
    public void deadLetter(Queue from, Message message, DeathReason reason) {
        deadLetters.republish(from, message, reason);
    }

    @Override
    public void abandon(Queue queue) {
        if (!queue.isDeleted() && !stopping) {
            queues.delete(queues.get(queue.name()));
        }
    }
}
