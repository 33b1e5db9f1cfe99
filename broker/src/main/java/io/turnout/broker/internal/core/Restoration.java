package io.turnout.broker.internal.core;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.journal.Recovery;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.session.Branch;
import io.turnout.broker.internal.core.session.Heuristics;
import io.turnout.broker.internal.core.session.Realm;
import io.turnout.broker.internal.core.topology.Definitions;
import io.turnout.broker.internal.core.topology.DuplicateIds;
import io.turnout.broker.internal.core.topology.Policies;
import io.turnout.broker.internal.core.topology.QueueNode;
import io.turnout.broker.internal.core.topology.VirtualHost;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Rebuilds a fresh core from what the log holds. */
public final class Restoration implements Recovery {
    private final Core core;
    private final Predicate<LogRecord.Define> otherDefinitions;
    private final Map<Long, Queue> queues = new HashMap<>();
    private final Map<Receipt, Branch> receipts = new HashMap<>();
    private final List<Runnable> subscriptions = new ArrayList<>();
    private final Set<Policies> policies = new LinkedHashSet<>();

    /** The predicate restores the kinds of definition that are not the core's, and says whether it knew the kind. */
    public Restoration(Core core, Predicate<LogRecord.Define> otherDefinitions) {
        this.core = core;
        this.otherDefinitions = otherDefinitions;
    }

    @Override
    public void highestId(long id) {
        core.kernel().log().skipIdsThrough(id);
    }

    @Override
    public void definition(LogRecord.Define definition) {
        Table attributes = new Table(definition.attributes());
        long id = definition.id();
        switch (definition.kind()) {
            case Definitions.VHOST ->
                core.install(id, attributes.text(Definitions.VHOST)).restoreLabels(attributes);
            case Definitions.EXCHANGE ->
                Definitions.restoreExchange(realmOf(attributes).host(), id, attributes);
            case Definitions.BINDING ->
                Definitions.restoreBinding(realmOf(attributes).host(), id, attributes);
            case Definitions.QUEUE -> restoreQueue(realmOf(attributes).host(), id, attributes);
            case Policies.KIND -> restorePolicy(realmOf(attributes).host(), id, attributes);
            case Heuristics.KIND -> realmOf(attributes).branches().heuristics().restore(id, attributes);
            default -> {
                if (!otherDefinitions.test(definition)) {
                    throw new IllegalStateException(
                            "it holds a '" + definition.kind() + "', which only a newer version knows");
                }
            }
        }
    }

    @Override
    public void mark(LogRecord.Mark mark) {
        if (DuplicateIds.owns(mark)) {
            core.duplicates().restore(mark);
        } else {
            core.marks().restore(mark);
        }
    }

    @Override
    public void branch(LogRecord.Prepare prepared) {
        Table attributes = new Table(prepared.attributes());
        Branch branch = realmOf(attributes).branches().restore(prepared.branchId(), attributes);
        for (LogRecord.Enqueue send : prepared.sends()) {
            List<Queue> targets = Arrays.stream(send.queueIds())
                    .mapToObj(queues::get)
                    .filter(Objects::nonNull)
                    .toList();
            branch.restoreSend(send.message(), targets);
        }
        for (LogRecord.Settle settle : prepared.receipts()) {
            for (long messageId : settle.messageIds()) {
                receipts.put(new Receipt(settle.queueId(), messageId), branch);
            }
        }
    }

    @Override
    public void entry(long queueId, Entry entry) {
        Queue queue = Objects.requireNonNull(queues.get(queueId), "the log holds a message for a queue that it lacks");
        Branch branch = receipts.isEmpty() ? null : receipts.remove(new Receipt(queueId, entry.messageId()));
        if (branch == null) {
            queue.restore(entry);
        } else {
            branch.restoreReceipt(queue, queue.restoreOut(entry));
        }
    }

    /** Applies the policies and binds the subscriptions, either of which may concern what was defined later or earlier. */
    public void finish() {
        policies.forEach(Policies::finishRestoring);
        subscriptions.forEach(Runnable::run);
        core.duplicates().finishRestoring();
    }

    private void restorePolicy(VirtualHost host, long id, Table attributes) {
        host.policies().restore(id, attributes);
        policies.add(host.policies());
    }

    private void restoreQueue(VirtualHost host, long id, Table attributes) {
        QueueNode node = Definitions.restoreQueue(host, id, attributes);
        queues.put(id, node.queue());
        subscriptions.add(() -> host.subscriptions().bind(node, List.of()));
    }

    private Realm realmOf(Table attributes) {
        return core.realm(attributes.text(Definitions.VHOST));
    }

    private record Receipt(long queueId, long messageId) {}
}
