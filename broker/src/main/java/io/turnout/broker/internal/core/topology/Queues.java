package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.core.access.ObjectBudget;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.policy.Policy;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.queue.QueueArguments;
import io.turnout.broker.internal.core.queue.QueueDeclaration;
import io.turnout.broker.internal.core.queue.QueueSettings;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The queues of one vhost. */
public final class Queues {
    private final VirtualHost host;
    private final Kernel kernel;
    private final Map<String, QueueNode> byName = new LinkedHashMap<>();
    private final Map<Long, QueueNode> byId = new HashMap<>();

    Queues(VirtualHost host, Kernel kernel) {
        this.host = host;
        this.kernel = kernel;
    }

    public Collection<QueueNode> all() {
        return Collections.unmodifiableCollection(byName.values());
    }

    public @Nullable QueueNode find(String name) {
        return byName.get(name);
    }

    public @Nullable QueueNode find(long id) {
        return byId.get(id);
    }

    public QueueNode get(String name) {
        QueueNode node = byName.get(name);
        if (node == null) {
            throw notFound(name);
        }
        return node;
    }

    public AmqpException notFound(String name) {
        return new AmqpException(ReplyCode.NOT_FOUND, "no " + describe(name));
    }

    /** The queue, unless another connection has it to itself. */
    public QueueNode get(String name, Owner asker) {
        QueueNode node = get(name);
        if (node.owner != null && node.owner != asker) {
            throw locked(name);
        }
        return node;
    }

    public QueueNode declare(QueueDeclaration asked, Owner asker) {
        QueueNode node = byName.get(asked.name());
        if (node == null) {
            QueueArguments.checkFitsType(describe(asked.name()), asked);
            return create(asked, asked.exclusive() ? asker : null, null);
        }
        if (node.owner != (asked.exclusive() ? asker : null)) {
            throw locked(asked.name());
        }
        if (node.automatic && asked.durable()) {
            redefine(node, asked, false);
        } else {
            checkEquivalent(asked, node.queue().declaration());
            node.queue().touch();
        }
        return node;
    }

    /** Whether the queue already works as it would with these arguments besides its own. */
    public boolean honours(QueueNode node, Map<String, @Nullable Object> arguments) {
        Queue queue = node.queue();
        return queue.declaration().arguments().entrySet().containsAll(arguments.entrySet())
                || settingsOf(queue.declaration().plus(arguments)).equals(queue.settings());
    }

    /** Adds to the arguments of a queue that was made on first use. */
    public void amend(QueueNode node, Map<String, @Nullable Object> arguments) {
        if (!node.automatic) {
            throw new AmqpException(
                    ReplyCode.PRECONDITION_FAILED,
                    describe(node.name()) + " was declared without " + arguments
                            + "; take the options off the destination, or set them in a policy");
        }
        redefine(node, node.queue().declaration().plus(arguments), true);
    }

    public void setPaused(QueueNode node, boolean paused) {
        node.queue().setPaused(paused);
        if (node.survivesRestart()) {
            kernel.log().append(Definitions.of(host, node));
        }
    }

    /** Declares a queue for the operator, whom the limits on the number of queues do not bind. */
    public QueueNode provide(QueueDeclaration asked) {
        return byName.containsKey(asked.name()) ? declare(asked, new Owner()) : installAndLog(asked, null, null);
    }

    public void checkRoomFor(String name) {
        host.quotas().checkRoomForQueue(name, host.name(), byName.size());
    }

    /** Makes a durable queue because someone has used its name. */
    public QueueNode createAutomatically(String name) {
        QueueNode node =
                install(kernel.log().nextId(), new QueueDeclaration(name, true, false, false, Map.of()), null, null);
        node.automatic = true;
        kernel.log().append(Definitions.of(host, node));
        return node;
    }

    /** Deletes the queue and returns how many messages it had. */
    public long delete(QueueNode node) {
        if (!byName.remove(node.name(), node)) {
            return 0;
        }
        byId.remove(node.queue().id());
        host.quotas().countQueues(-1);
        host.quotas().objects().count(-node.countedBytes);
        if (node.owner != null) {
            node.owner.queues.remove(node);
        }
        long count = node.queue().messageCount();
        kernel.log().atomically(() -> {
            host.bindings().remove(node.inbound.values());
            node.queue().close();
        });
        return count;
    }

    public String describe(String name) {
        return "queue '" + name + "' in vhost '" + host.name() + "'";
    }

    QueueNode create(QueueDeclaration asked, @Nullable Owner owner, @Nullable Subscription subscription) {
        checkRoomFor(asked.name());
        return installAndLog(asked, owner, subscription);
    }

    private QueueNode installAndLog(
            QueueDeclaration asked, @Nullable Owner owner, @Nullable Subscription subscription) {
        QueueNode node = install(kernel.log().nextId(), asked, owner, subscription);
        if (asked.survivesRestart()) {
            kernel.log().append(Definitions.of(host, node));
        }
        return node;
    }

    /** Makes the queue without logging it. */
    QueueNode install(long id, QueueDeclaration asked, @Nullable Owner owner, @Nullable Subscription subscription) {
        Policy policy = host.policies().governing(asked);
        QueueNode node =
                new QueueNode(new Queue(id, asked, settingsOf(asked, policy), host, kernel), owner, subscription);
        node.policy = policy;
        byName.put(asked.name(), node);
        byId.put(id, node);
        node.countedBytes = ObjectBudget.QUEUE_BYTES
                + ObjectBudget.bytesOf(asked.arguments())
                + ObjectBudget.bytesOfSelector(subscription == null ? null : subscription.selector());
        host.quotas().countQueues(1);
        host.quotas().objects().count(node.countedBytes);
        if (owner != null) {
            owner.queues.add(node);
        }
        VirtualTopics.bind(host, node);
        return node;
    }

    private QueueSettings settingsOf(QueueDeclaration asked) {
        return settingsOf(asked, host.policies().governing(asked));
    }

    /** The queue's own arguments must be valid even where the policy overrides them. */
    QueueSettings settingsOf(QueueDeclaration asked, @Nullable Policy policy) {
        QueueSettings declared = QueueArguments.parse(describe(asked.name()), asked.arguments());
        return policy == null
                ? declared
                : QueueArguments.parse(describe(asked.name()), policy.overlay(asked.arguments()));
    }

    private void redefine(QueueNode node, QueueDeclaration asked, boolean automatic) {
        Policy policy = host.policies().governing(asked);
        node.queue().reconfigure(asked, settingsOf(asked, policy));
        node.automatic = automatic;
        node.policy = policy;
        kernel.log().append(Definitions.of(host, node));
    }

    private void checkEquivalent(QueueDeclaration asked, QueueDeclaration current) {
        Equivalence equivalence = new Equivalence(describe(asked.name()));
        equivalence.check("durable", asked.survivesRestart(), current.survivesRestart());
        equivalence.check("auto_delete", asked.autoDelete(), current.autoDelete());
        equivalence.checkArguments(QueueArguments.COMPARED, asked.arguments(), current.arguments());
        equivalence.check(
                "x-queue-type", QueueArguments.typeOf(asked.arguments()), QueueArguments.typeOf(current.arguments()));
    }

    private AmqpException locked(String name) {
        return new AmqpException(
                ReplyCode.RESOURCE_LOCKED,
                "cannot obtain exclusive access to locked " + describe(name)
                        + ". It could be originally declared on another connection or the exclusive property value"
                        + " does not match that of the original declaration.");
    }
}
