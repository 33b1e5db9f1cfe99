package io.turnout.jms.internal.session;

import io.turnout.jms.internal.wire.Answer;
import io.turnout.jms.internal.wire.WireChannel;
import jakarta.jms.JMSException;
import jakarta.jms.TransactionRolledBackException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A session's open sends and commits, in sequence, and what becomes of each when the broker answers or the wire is
 * replaced. Guarded by its {@link Sender}.
 */
final class Unconfirmed {
    /** A message that takes down every wire that it is put on must not do so for ever. */
    private static final int MOST_REPEATS = 10;

    private final Deque<Pending> open = new ArrayDeque<>();
    private final Deque<Pending> toRepeat = new ArrayDeque<>();
    private final Completions completions;
    private int openAsync;

    Unconfirmed(Completions completions) {
        this.completions = completions;
    }

    static JMSException rolledBack() {
        return new TransactionRolledBackException(
                "The connection was lost during the transaction, which has been rolled back. Do its work again");
    }

    void add(Pending pending) {
        open.add(pending);
        if (pending.kind == Pending.Kind.ASYNC_SEND) {
            openAsync++;
        }
    }

    boolean hasAsync() {
        return openAsync > 0;
    }

    void sent(long sequence) {
        while (!open.isEmpty() && open.getFirst().sequence <= sequence) {
            open.getFirst().settle(null);
            retire();
        }
    }

    @Nullable
    Pending find(long sequence) {
        for (Pending pending : open) {
            if (pending.sequence >= sequence) {
                return pending.sequence == sequence ? pending : null;
            }
        }
        return null;
    }

    /** Lets go of the settled entries at the front, so that completions keep the order of the sends. */
    void retire() {
        while (!open.isEmpty() && open.getFirst().settled) {
            Pending done = open.removeFirst();
            if (done.kind == Pending.Kind.ASYNC_SEND) {
                openAsync--;
                completions.add(done);
            }
        }
    }

    /** A blocking send of a lost transaction returns, and the commit reports the loss. */
    static void loseWithTransaction(Pending send) {
        send.settle(send.kind == Pending.Kind.ASYNC_SEND ? rolledBack() : null);
    }

    void lost() {
        toRepeat.clear();
        forEachUnsettled(pending -> {
            if (pending.inTransaction) {
                loseWithTransaction(pending);
            }
        });
    }

    void resumed(Answer reopened, long retentionMillis) {
        long last = reopened.number("last-sequence");
        long lastRefused = reopened.number("last-refused");
        long now = System.currentTimeMillis();
        forEachUnsettled(pending -> {
            if (pending.kind == Pending.Kind.COMMIT && pending.sequence == lastRefused) {
                pending.settle(rolledBack());
            } else if (pending.sequence <= lastRefused) {
                pending.settleInDoubt("The connection was lost, and with it a refusal that may have been for this");
            } else if (pending.sequence <= last) {
                pending.settle(null);
            } else if (now - pending.startMillis > retentionMillis) {
                pending.settleInDoubt("The outage lasted longer than the broker remembers sessions");
            } else if (pending.kind == Pending.Kind.COMMIT) {
                pending.settle(rolledBack());
            } else if (++pending.repeats > MOST_REPEATS) {
                pending.settle(new JMSException(
                        "The message was not sent: the connection was lost on each of " + MOST_REPEATS + " tries"));
            } else {
                toRepeat.add(pending);
            }
        });
    }

    /** Writes what the broker missed, as far as credit allows, and says whether new sends may follow. */
    boolean catchUp(WireChannel channel) {
        while (!toRepeat.isEmpty()) {
            Pending next = toRepeat.getFirst();
            if (!next.settled && next.content != null && !next.content.writeTo(channel)) {
                return false;
            }
            toRepeat.removeFirst();
        }
        return true;
    }

    void abandon(String why) {
        toRepeat.clear();
        forEachUnsettled(pending -> pending.settleInDoubt(why));
    }

    private void forEachUnsettled(Consumer<Pending> verdict) {
        for (Pending pending : open) {
            if (!pending.settled) {
                verdict.accept(pending);
            }
        }
        retire();
    }
}
