package io.turnout.broker.internal.amqp10.session;

import io.turnout.broker.internal.core.session.Clients.Parting;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.types.transport.Flow;
import org.apache.qpid.protonj2.types.transport.Transfer;

/** Stands in for a link that the broker has closed, and ignores what was already on its way. */
record FailedLink(Transactions transactions) implements Link {
    @Override
    public void start() {}

    @Override
    public void flow(Flow flow) {}

    /** A transaction must not commit without a message that was meant for it. */
    @Override
    public void transfer(Transfer transfer, ProtonBuffer payload) {
        transactions.doom(transfer.getState(), "its link had been closed");
    }

    @Override
    public void release(Parting parting) {}
}
