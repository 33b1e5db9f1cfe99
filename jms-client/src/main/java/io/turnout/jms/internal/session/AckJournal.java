package io.turnout.jms.internal.session;

import io.turnout.internal.amqp.TagSet;
import io.turnout.jms.internal.wire.Answer;
import io.turnout.jms.internal.wire.WireChannel;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Automatic acknowledgements: gathers their tags into one request per flush, and keeps their message IDs until the
 * broker has confirmed them, to repeat after a failover. Guarded by its {@link Inbox}.
 */
final class AckJournal {
    /** Repeating is harmless, so confirmation is asked for only to bound what is kept. */
    private static final int CONFIRM_EVERY = 256;

    /** The IDs of acknowledged messages, by queue. */
    private static final class Page {
        final Map<Long, TagSet> messageIds = new HashMap<>();
        int count;
    }

    private final Runnable flushTask;
    private final TagSet tags = new TagSet();
    private final Queue<Page> awaitingConfirmation = new ConcurrentLinkedQueue<>();
    private Page page = new Page();
    private @Nullable WireChannel channel;

    AckJournal(Object lock) {
        this.flushTask = () -> {
            synchronized (lock) {
                flush();
            }
        };
    }

    void acknowledge(Turn turn) {
        if (tags.isEmpty()) {
            turn.channel().beforeNextFlush(flushTask);
        }
        channel = turn.channel();
        tags.add(turn.tag());
        remember(turn);
    }

    /** For a delivery whose wire is lost. It goes at once if there is a new one, and otherwise when there is. */
    void acknowledgeById(Turn turn, @Nullable WireChannel current) {
        remember(turn);
        if (current != null) {
            replay(page, current);
        }
    }

    private void remember(Turn turn) {
        if (turn.queueId != 0 && turn.messageId() > 0) {
            page.messageIds
                    .computeIfAbsent(turn.queueId, unused -> new TagSet())
                    .add(turn.messageId());
            page.count++;
        }
    }

    /** Must come before any other request that concerns outstanding deliveries. */
    void flush() {
        if (channel == null || tags.isEmpty()) {
            return;
        }
        Map<String, @Nullable Object> arguments = Map.of("tags", tags.encode());
        tags.clear();
        if (page.count < CONFIRM_EVERY) {
            channel.tell("ack", arguments);
            return;
        }
        Page full = page;
        page = new Page();
        awaitingConfirmation.add(full);
        channel.ask("ack", arguments, answer -> confirm(full, answer));
    }

    private void confirm(Page full, Answer answer) {
        if (!answer.isLost()) {
            awaitingConfirmation.remove(full);
        }
    }

    void lost() {
        channel = null;
        tags.clear();
    }

    /** Before any consumer starts again, so that what was acknowledged is not pushed. */
    void resume(WireChannel fresh) {
        if (page.count > 0) {
            awaitingConfirmation.add(page);
            page = new Page();
        }
        for (Page unconfirmed : awaitingConfirmation) {
            replay(unconfirmed, fresh);
            fresh.ask("ack", Map.of("tags", new byte[0]), answer -> confirm(unconfirmed, answer));
        }
    }

    private static void replay(Page unconfirmed, WireChannel via) {
        unconfirmed.messageIds.forEach(
                (queueId, ids) -> via.tell("ack.replay", Map.of("queue-id", queueId, "messages", ids.encode())));
    }
}
