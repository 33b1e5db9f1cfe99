package io.turnout.broker.internal.amqp10.session;

import io.turnout.broker.internal.amqp10.node.Sink;
import io.turnout.broker.internal.amqp10.node.Sources;
import io.turnout.broker.internal.amqp10.node.Supply;
import io.turnout.broker.internal.amqp10.wire.Fault;
import io.turnout.broker.internal.core.session.Client;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.apache.qpid.protonj2.types.messaging.Target;
import org.apache.qpid.protonj2.types.messaging.Terminus;
import org.apache.qpid.protonj2.types.transactions.Coordinator;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.Attach;
import org.apache.qpid.protonj2.types.transport.Role;

/** Makes the link that an attach asks for, and the attach that answers it. */
final class Attachment {
    private Attachment() {}

    /** An answer that lacks the broker's own terminus, which is how a link is refused. */
    static Attach answerTo(Attach asked) {
        Attach answer = new Attach()
                .setName(asked.getName())
                .setHandle(asked.getHandle())
                .setSenderSettleMode(asked.getSenderSettleMode())
                .setReceiverSettleMode(asked.getReceiverSettleMode());
        if (asked.getRole() == Role.SENDER) {
            Source source = asked.getSource();
            return answer.setRole(Role.RECEIVER)
                    .setSource(source == null ? null : new Source().setAddress(source.getAddress()));
        }
        if (asked.getTarget() instanceof Target target) {
            answer.setTarget(new Target().setAddress(target.getAddress()));
        }
        return answer.setRole(Role.SENDER).setInitialDeliveryCount(0);
    }

    /** Completes the answer, unless it throws. */
    static Link open(Session session, Attach asked, Attach answer) {
        Container container = session.container();
        Client client = container.client();
        if (asked.getRole() == Role.RECEIVER) {
            Supply supply = Sources.open(client, asked);
            OutgoingLink link = new OutgoingLink(session, asked, supply);
            answer.setSource(supply.source());
            return link;
        }
        Terminus terminus = asked.getTarget();
        Recipient recipient;
        if (terminus instanceof Coordinator) {
            recipient = new Coordination(container.transactions(), container.wire());
            answer.setTarget(Coordination.terminus());
        } else if (terminus instanceof Target target) {
            Sink sink = Sink.open(client, target);
            recipient = new Publishing(container, sink);
            answer.setTarget(sink.target());
        } else {
            throw new Fault(AmqpError.INVALID_FIELD, "a link that sends to the broker needs a target");
        }
        answer.setMaxMessageSize(client.kernel().limits().largestBodyBytes());
        return new IncomingLink(session, asked, recipient);
    }
}
