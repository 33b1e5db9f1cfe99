package io.turnout.broker.internal.amqp10.session;

import io.turnout.broker.internal.core.session.Clients.Parting;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.types.transport.Flow;
import org.apache.qpid.protonj2.types.transport.Transfer;

/** One attached link, as its session drives it. Both ends use the client's handle for it. */
interface Link {
    /** The broker's answer has been sent, so the link may speak. */
    void start();

    void flow(Flow flow);

    void transfer(Transfer transfer, ProtonBuffer payload);

    /** Gives up all that the link holds. */
    void release(Parting parting);

    /** Follows {@link #release} if the client closed the link, and did not merely detach it. It may refuse. */
    default void destroy() {}
}
