package io.turnout.jms.internal.session;

import io.turnout.internal.amqp.TurnoutMethod.Send;
import io.turnout.jms.internal.message.WireMessage;
import io.turnout.jms.internal.wire.WireChannel;
import jakarta.jms.JMSException;
import org.jspecify.annotations.Nullable;

/** A send or a commit whose outcome is not known yet. Guarded by its {@link Sender}. */
final class Pending {
    /** Who wants the outcome. */
    enum Kind {
        BLOCKING_SEND,
        ASYNC_SEND,
        /** Nobody: the message is kept only so that a failover can repeat it. */
        KEPT_SEND,
        COMMIT
    }

    record Content(Send method, WireMessage message) {
        boolean writeTo(WireChannel channel) {
            return channel.trySend(method, message.properties(), message.body());
        }
    }

    final Kind kind;
    final long sequence;
    final @Nullable Content content;
    final @Nullable Completion completion;
    final boolean inTransaction;
    final long startMillis;
    int repeats;
    boolean settled;

    @Nullable
    JMSException failure;

    Pending(Kind kind, Content content, @Nullable Completion completion, boolean inTransaction, long startMillis) {
        this.kind = kind;
        this.sequence = content.method().sequence();
        this.content = content;
        this.completion = completion;
        this.inTransaction = inTransaction;
        this.startMillis = startMillis;
    }

    /** A commit. */
    Pending(long sequence) {
        this.kind = Kind.COMMIT;
        this.sequence = sequence;
        this.content = null;
        this.completion = null;
        this.inTransaction = false;
        this.startMillis = System.currentTimeMillis();
    }

    /** The first outcome is the one that counts. */
    void settle(@Nullable JMSException outcome) {
        if (!settled) {
            settled = true;
            failure = outcome;
        }
    }

    void settleInDoubt(String why) {
        settle(new JMSException(
                kind == Kind.COMMIT
                        ? "The outcome of the commit is unknown: the transaction may or may not have been committed. "
                                + why
                        : "The outcome of the send is unknown: the message may or may not have been delivered. " + why,
                "in-doubt"));
    }
}
