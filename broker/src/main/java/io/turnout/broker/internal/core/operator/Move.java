package io.turnout.broker.internal.core.operator;

import io.turnout.broker.internal.core.Core;
import io.turnout.broker.internal.core.access.Rights;
import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Handling;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.internal.amqp.AmqpException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Moves, replays or deletes messages. Each leaves its queue and enters the other in one step of the log. */
public final class Move extends Visit {
    private static final long BATCH_BYTES = 1 << 20;
    private static final int MOST_REASONS = 20;

    /** How many messages were dealt with, and how many stayed for each reason. */
    public record Outcome(long done, Map<String, Long> left) {}

    private final VirtualHost host;
    private final Rights rights;
    private final Disposal disposal;
    private final Consumer<Outcome> whenDone;
    private final Map<String, Long> left = new LinkedHashMap<>();
    private long batchBytes;

    private Move(
            Kernel kernel,
            VirtualHost host,
            Queue from,
            Choice choice,
            Disposal disposal,
            Rights rights,
            Consumer<Outcome> whenDone) {
        super(kernel, from, Role.OPERATOR, choice);
        this.host = host;
        this.rights = rights;
        this.disposal = disposal;
        this.whenDone = whenDone;
    }

    /** The caller has checked the right to read. A message stays if the rights do not let it go where it is bound. */
    public static void start(
            Core core, Queue from, Choice choice, Disposal disposal, Rights rights, Consumer<Outcome> whenDone) {
        VirtualHost host = core.realm(rights.vhost()).host();
        if (disposal instanceof Disposal.To to) {
            rights.checkSendTo(to.queue());
            host.queues().get(to.queue());
        }
        new Move(core.kernel(), host, from, choice, disposal, rights, whenDone).start();
    }

    @Override
    protected boolean hasDeclined(Entry entry) {
        if (super.hasDeclined(entry)) {
            return true;
        }
        String obstacle = disposal instanceof Disposal.Delete ? null : obstacleTo(entry.message());
        if (obstacle != null) {
            left.merge(
                    left.size() < MOST_REASONS || left.containsKey(obstacle) ? obstacle : "other reasons",
                    1L,
                    Long::sum);
        }
        return obstacle != null;
    }

    @Override
    void visit(Entry entry) {
        Message message = entry.message();
        kernel.log().atomically(() -> {
            Target target = targetOf(message);
            if (target != null) {
                host.enqueuing()
                        .put(
                                arriving(message, target.address()),
                                List.of(host.queues().get(target.queue()).queue()));
            }
            queue().settle(entry);
        });
        batchBytes += message.footprintBytes();
        if (batchBytes >= BATCH_BYTES) {
            batchBytes = 0;
            restUntilSynced();
        }
    }

    @Override
    void end() {
        whenDone.accept(new Outcome(count(), left));
    }

    private @Nullable String obstacleTo(Message message) {
        Target target = targetOf(message);
        if (target == null) {
            return "not a dead letter";
        }
        // A replayed message keeps its history, and replaying it again would only cost it its place.
        if (disposal instanceof Disposal.Replay && target.queue().equals(queue().name())) {
            return "already in the queue where it died";
        }
        try {
            rights.checkSendTo(target.queue());
            Queue queue = host.queues().get(target.queue()).queue();
            // A queue that makes room by dropping its oldest would lose as many as it was given.
            return queue.isFullFor(1, message.content().body().length)
                    ? queue + " is full"
                    : kernel.memory().isLowOnDisk() ? "the disk is nearly full" : null;
        } catch (AmqpException refusal) {
            return refusal.detail();
        }
    }

    private @Nullable Target targetOf(Message message) {
        if (disposal instanceof Disposal.To to) {
            return new Target(to.queue(), new Address("", to.queue()));
        }
        Death death =
                disposal instanceof Disposal.Replay ? Death.of(message.content().properties()) : null;
        return death == null ? null : new Target(death.queue(), death.address());
    }

    /** It keeps its own expiry, and starts the new queue's time to live and its count of deliveries afresh. */
    private Message arriving(Message message, Address address) {
        Handling old = message.handling();
        Handling handling =
                new Handling(old.persistent(), old.rank(), kernel.timers().now(), old.expiresAtMillis(), 0);
        return new Message(kernel.log().nextId(), address, message.content(), handling);
    }

    private record Target(String queue, Address address) {}
}
