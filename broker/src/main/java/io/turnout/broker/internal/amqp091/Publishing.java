package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.core.kernel.Kernel;
import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.session.Intake;
import io.turnout.broker.internal.core.session.Routed;
import io.turnout.broker.internal.core.session.StagedSends;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.BasicMethod;
import io.turnout.internal.amqp.ConfirmMethod;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.amqp.TxMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A channel's publishes, with their returns, confirms and transactions. */
final class Publishing {
    private final Channel channel;
    private final Consuming consuming;
    private final Kernel kernel;
    private final Intake intake;
    private final List<Routed> returnsAtCommit = new ArrayList<>(0);
    private final Runnable sendConfirms = this::sendConfirms;
    private @Nullable StagedSends transaction;
    private boolean confirming;
    private long published;
    private long confirmed;

    Publishing(Channel channel, Consuming consuming) {
        this.channel = channel;
        this.consuming = consuming;
        this.kernel = channel.client().kernel();
        this.intake = new Intake(channel.client(), Intake.Manner.AMQP);
    }

    void publish(BasicMethod.Publish publish, Content content) {
        if (publish.immediate()) {
            throw new AmqpException(ReplyCode.NOT_IMPLEMENTED, "immediate=true");
        }
        channel.channels().block().published();
        Routed routed = intake.accept(
                publish.exchange(),
                publish.routingKey(),
                consuming.directReplies().address(content));
        boolean returned = publish.mandatory() && routed.queues().isEmpty();
        if (transaction != null) {
            transaction.add(routed);
            if (returned) {
                returnsAtCommit.add(routed);
            }
            return;
        }
        if (returned) {
            sendBack(routed);
        }
        long changes = kernel.log().changes();
        Queue full = intake.enqueue(routed);
        if (confirming) {
            confirm(full == null, kernel.log().changes() != changes);
        }
    }

    boolean isConfirming() {
        return confirming;
    }

    void selectConfirms(ConfirmMethod.Select select) {
        if (transaction != null) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, "cannot switch from tx to confirm mode");
        }
        confirming = true;
        channel.reply(select.noWait(), new ConfirmMethod.SelectOk());
    }

    void handle(TxMethod method) {
        if (method instanceof TxMethod.Select) {
            selectTransactions();
        } else if (method instanceof TxMethod.Commit) {
            commit(transaction());
        } else if (method instanceof TxMethod.Rollback) {
            transaction().clear();
            returnsAtCommit.clear();
            consuming.rollBack();
            channel.send(new TxMethod.RollbackOk());
        } else {
            throw Channel.unimplemented();
        }
    }

    void close() {
        sendConfirms();
        if (transaction != null) {
            transaction.clear();
        }
    }

    /** Positive confirms gather until the turn ends, and go out as one. */
    private void confirm(boolean accepted, boolean logged) {
        if (logged) {
            channel.afterSync();
        }
        if (!accepted) {
            sendConfirms();
            confirmed = ++published;
            channel.send(new BasicMethod.Nack(published, true, true));
        } else if (published++ == confirmed) {
            kernel.agenda().later(sendConfirms);
        }
    }

    private void sendConfirms() {
        if (published > confirmed) {
            channel.send(new BasicMethod.Ack(published, published - confirmed > 1));
            confirmed = published;
        }
    }

    private void selectTransactions() {
        if (confirming) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, "cannot switch from confirm to tx mode");
        }
        if (transaction == null) {
            transaction = new StagedSends(channel.client().host(), kernel);
            consuming.beginTransactions();
        }
        channel.send(new TxMethod.SelectOk());
    }

    private void commit(StagedSends sends) {
        String obstacle = sends.obstacle();
        if (obstacle != null) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, "the transaction was rolled back: " + obstacle);
        }
        returnsAtCommit.forEach(this::sendBack);
        returnsAtCommit.clear();
        sends.restartClocks();
        kernel.log().atomically(() -> {
            sends.commit();
            consuming.commit();
        });
        channel.send(new TxMethod.CommitOk());
    }

    private StagedSends transaction() {
        if (transaction == null) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, "channel is not transactional");
        }
        return transaction;
    }

    private void sendBack(Routed routed) {
        Address address = routed.publication().address();
        channel.send(
                new BasicMethod.Return(ReplyCode.NO_ROUTE.code(), "NO_ROUTE", address.exchange(), address.routingKey()),
                routed.publication().content());
    }
}
