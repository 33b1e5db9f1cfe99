package io.turnout.broker.internal.amqp091.jms;

import io.turnout.broker.internal.amqp091.wire.Wire;
import io.turnout.broker.internal.connection.Pacer;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.kernel.Refusal;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.session.Branch;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.Clients.Parting;
import io.turnout.broker.internal.core.session.Delivery;
import io.turnout.broker.internal.core.session.Intake;
import io.turnout.broker.internal.core.session.JmsQueues;
import io.turnout.broker.internal.core.session.Routed;
import io.turnout.broker.internal.core.session.SendMarks;
import io.turnout.broker.internal.core.session.StagedSends;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.amqp.TurnoutMethod;
import java.util.List;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** A session's sends and commits, each of which takes effect once however often it is repeated. */
final class Sending {
    private final Client client;
    private final Log log;
    private final Wire wire;
    private final Pacer pacer;
    private final int channel;
    private final SendMarks.Mark mark;
    private final Intake intake;
    private final @Nullable StagedSends transaction;
    private final Runnable sendConfirm = this::sendConfirm;
    private @Nullable Branch branch;

    /** Why the transaction cannot commit: a send that the application was not waiting for has been refused. */
    private @Nullable String doom;

    /** The highest sequence that is owed a {@code sent}, or 0. */
    private long unconfirmed;

    Sending(JmsConnection connection, int channel, SendMarks.Mark mark, boolean transacted) {
        this.client = connection.client();
        this.pacer = connection.pacer();
        this.log = client.kernel().log();
        this.wire = connection.wire();
        this.channel = channel;
        this.mark = mark;
        this.intake = new Intake(client, Intake.Manner.JMS);
        this.transaction = transacted ? new StagedSends(client.host(), client.kernel()) : null;
    }

    @Nullable
    Branch branch() {
        return branch;
    }

    void workOn(@Nullable Branch newBranch) {
        branch = newBranch;
    }

    void send(TurnoutMethod.Send send, Content content) {
        long changes = log.changes();
        boolean repeated = send.sequence() <= mark.sequence();
        try {
            if (!repeated) {
                if (!send.options().isEmpty() && send.exchange().isEmpty()) {
                    JmsQueues.configure(client, send.routingKey(), new Table(send.options()));
                }
                accept(send, intake.accept(send.exchange(), send.routingKey(), content));
            }
        } catch (AmqpException error) {
            refuse(send, error);
            return;
        }
        if (send.confirm()) {
            if (repeated || log.changes() != changes) {
                wire.afterSync();
            }
            if (unconfirmed == 0) {
                client.kernel().agenda().later(sendConfirm);
            }
            unconfirmed = Math.max(unconfirmed, send.sequence());
        }
    }

    void refuse(TurnoutMethod.Send send, AmqpException error) {
        sendConfirm();
        mark.refuse(send.sequence());
        if (!send.confirm() && branch != null) {
            client.realm().branches().abort(branch, XAException.XA_RBROLLBACK, "a send was refused: " + error.detail());
        } else if (!send.confirm() && transaction != null && doom == null) {
            doom = "a send was refused: " + error.detail();
        }
        wire.send(
                channel, new TurnoutMethod.Refused(send.sequence(), error.code().code(), error.detail()));
    }

    /** Throws, and changes nothing but the mark, if the transaction cannot commit. */
    void checkCommittable(long sequence) {
        if (transaction == null) {
            throw new Refusal(Refusal.Reason.STATE, "the session is not transacted");
        }
        String obstacle = doom != null ? doom : transaction.obstacle();
        if (obstacle != null) {
            mark.refuse(sequence);
            throw new Refusal(Refusal.Reason.ROLLED_BACK, "the transaction was rolled back: " + obstacle);
        }
    }

    void commit(long sequence, List<Delivery> receipts) {
        log.atomically(() -> {
            long changes = log.changes();
            if (transaction != null) {
                transaction.commit();
            }
            receipts.forEach(Delivery::settle);
            advance(sequence, changes);
        });
    }

    void rollBack() {
        doom = null;
        if (transaction != null) {
            transaction.clear();
        }
    }

    /** Sends the confirm that has been gathering, so that it does not fall behind a later reply. */
    void sendConfirm() {
        if (unconfirmed != 0) {
            wire.send(channel, new TurnoutMethod.Sent(unconfirmed));
            unconfirmed = 0;
        }
    }

    void close(Parting parting) {
        sendConfirm();
        rollBack();
        if (parting == Parting.CLOSED) {
            mark.forget();
        } else {
            mark.abandon();
        }
    }

    private void accept(TurnoutMethod.Send send, Routed routed) {
        pacer.published(routed.queues());
        if (branch != null) {
            branch.send(routed);
        } else if (transaction != null) {
            transaction.add(routed);
        } else if (routed.publication().handling().persistent()) {
            log.atomically(() -> enqueue(send, routed));
        } else {
            enqueue(send, routed);
        }
    }

    private void enqueue(TurnoutMethod.Send send, Routed routed) {
        long changes = log.changes();
        Queue full = intake.enqueue(routed);
        if (full != null) {
            // Its other queues have taken it, so it must not be repeated after a restart either.
            mark.refuse(send.sequence());
            advance(send.sequence(), changes);
            throw new AmqpException(ReplyCode.RESOURCE_ERROR, full + " is full");
        }
        advance(send.sequence(), changes);
    }

    private void advance(long sequence, long changesBefore) {
        mark.advance(sequence);
        if (log.changes() != changesBefore) {
            mark.log();
        }
    }
}
