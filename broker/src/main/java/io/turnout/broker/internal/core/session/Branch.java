package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.journal.LogRecord;
import io.turnout.broker.internal.core.kernel.Deadline;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.queue.Comeback;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.topology.Definitions;
import io.turnout.broker.internal.core.topology.DuplicateId;
import io.turnout.broker.internal.core.topology.Enqueuing;
import io.turnout.broker.internal.core.topology.VirtualHost;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The work of one XA branch. {@link Branches} decides which step is allowed when. */
public final class Branch {
    enum State {
        OPEN,
        /** Rolled back by the broker, which the transaction manager has yet to learn. */
        ROLLED_BACK,
        PREPARED
    }

    private final BranchId id;
    private final VirtualHost host;
    private final Kernel kernel;
    private final List<Delivery> receipts = new ArrayList<>();
    private final List<PreparedSend> preparedSends = new ArrayList<>();
    private long loggedId;
    private long preparedAtMillis;

    final StagedSends sends;
    final Deadline deadline;

    /** The sessions that are between start and end, and those that have suspended it. */
    final Set<Object> active = new HashSet<>();

    final Set<Object> suspended = new HashSet<>();
    final Set<Client> workers = new HashSet<>();
    State state = State.OPEN;
    int rollbackCode;
    String rollbackReason = "";

    Branch(BranchId id, VirtualHost host, Kernel kernel, java.util.function.Consumer<Branch> onDeadline) {
        this.id = id;
        this.host = host;
        this.kernel = kernel;
        this.sends = new StagedSends(host, kernel);
        this.deadline = new Deadline(kernel.timers(), () -> onDeadline.accept(this));
    }

    public BranchId id() {
        return id;
    }

    /** Adds a send, which is dropped if the branch is already doomed. */
    public void send(Routed send) {
        if (state == State.OPEN) {
            sends.add(send);
        }
    }

    /** Takes over a delivery that a restart found in this prepared branch. */
    public void restoreReceipt(Queue queue, Entry entry) {
        receipts.add(new Delivery(0, queue, entry, null));
    }

    /** Takes over a send that a restart found in this prepared branch. */
    public void restoreSend(Message message, List<Queue> queues) {
        keep(new PreparedSend(message, queues));
    }

    void markPrepared(long logged, long atMillis) {
        loggedId = logged;
        preparedAtMillis = atMillis;
        state = State.PREPARED;
    }

    InDoubt describeAs(InDoubt.State outcome) {
        return new InDoubt(id, outcome, preparedAtMillis, preparedSends.size(), receipts.size());
    }

    void receive(List<Delivery> deliveries) {
        receipts.addAll(deliveries);
    }

    boolean isEmpty() {
        return receipts.isEmpty() && sends.isEmpty();
    }

    void prepare() {
        List<LogRecord.Enqueue> enqueues = new ArrayList<>();
        for (Routed send : sends.take()) {
            Message message = send.publication().toMessage(kernel.log().nextId());
            keep(new PreparedSend(message, send.queues()));
            LogRecord.Enqueue record = Enqueuing.recordOf(message, send.queues());
            if (record != null) {
                enqueues.add(record);
            }
        }
        List<LogRecord.Settle> settles = receipts.stream()
                .filter(receipt -> receipt.entry().isDurable())
                .map(receipt -> new LogRecord.Settle(
                        receipt.queue().id(), new long[] {receipt.entry().id()}))
                .toList();
        Map<String, @Nullable Object> attributes = id.toTable();
        attributes.put(Definitions.VHOST, host.name());
        markPrepared(kernel.log().nextId(), kernel.timers().now());
        attributes.put(InDoubt.PREPARED_AT, preparedAtMillis);
        kernel.log().append(new LogRecord.Prepare(loggedId, attributes, enqueues, settles));
    }

    void commit() {
        kernel.log().atomically(() -> {
            resolve(true);
            sends.commit();
            for (PreparedSend send : preparedSends) {
                send.queues().stream().filter(queue -> !queue.isDeleted()).forEach(queue -> queue.add(send.message()));
                rememberId(send);
            }
            receipts.forEach(Delivery::settle);
        });
        empty();
    }

    void rollBack() {
        kernel.log().atomically(() -> {
            resolve(false);
            receipts.forEach(receipt -> receipt.giveBack(Comeback.FAILED));
        });
        empty();
    }

    /** Not before the commit: a repeat dropped for a branch that is then rolled back would be lost. */
    private void rememberId(PreparedSend send) {
        Message message = send.message();
        DuplicateId id =
                DuplicateId.of(host, message.address(), message.content().properties());
        if (id != null) {
            host.duplicates().remember(id, message.handling(), send.queues());
        }
    }

    private void keep(PreparedSend send) {
        preparedSends.add(send);
        kernel.memory().charge(send.message().footprintBytes());
    }

    private void resolve(boolean commit) {
        if (state == State.PREPARED) {
            kernel.log().append(new LogRecord.Resolve(loggedId, commit));
        }
    }

    private void empty() {
        preparedSends.forEach(send -> kernel.memory().charge(-send.message().footprintBytes()));
        preparedSends.clear();
        receipts.clear();
        sends.clear();
    }

    private record PreparedSend(Message message, List<Queue> queues) {}
}
