package io.turnout.broker.internal.amqp10.session;

import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import io.turnout.broker.internal.amqp10.wire.Fault;
import io.turnout.broker.internal.core.access.ObjectBudget;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.session.Clients.Parting;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.List;
import java.util.Objects;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.types.transport.Attach;
import org.apache.qpid.protonj2.types.transport.Begin;
import org.apache.qpid.protonj2.types.transport.Detach;
import org.apache.qpid.protonj2.types.transport.Disposition;
import org.apache.qpid.protonj2.types.transport.Flow;
import org.apache.qpid.protonj2.types.transport.Performative;
import org.apache.qpid.protonj2.types.transport.Role;
import org.apache.qpid.protonj2.types.transport.SessionError;
import org.apache.qpid.protonj2.types.transport.Transfer;

/** One session: the attaching and detaching of its links, and the routing of each frame to its own. */
final class Session {
    private static final int LINK_BYTES = 500;

    /** A link keeps much of its attach, so it is charged for what that has beyond this. */
    private static final int USUAL_ATTACH_BYTES = 512;

    private final Container container;
    private final int channel;
    private final Windows windows;
    private final Deliveries deliveries;
    private final IntObjectMap<Link> links = new IntObjectHashMap<>();
    private final IntObjectMap<Long> surcharges = new IntObjectHashMap<>();

    Session(Container container, int channel, Begin begin) {
        this.container = container;
        this.channel = channel;
        this.windows = new Windows(container.wire(), channel, begin);
        this.deliveries = new Deliveries(this);
    }

    Container container() {
        return container;
    }

    int channel() {
        return channel;
    }

    Windows windows() {
        return windows;
    }

    Deliveries deliveries() {
        return deliveries;
    }

    void send(Performative performative) {
        container.wire().send(channel, performative);
    }

    void handle(Performative performative, ProtonBuffer payload) {
        if (performative instanceof Transfer transfer) {
            windows.frameArrived();
            link(transfer.getHandle()).transfer(transfer, payload);
        } else if (performative instanceof Disposition disposition) {
            // The broker keeps nothing of what it has received, so a sender's settling changes nothing.
            if (disposition.getRole() == Role.RECEIVER) {
                deliveries.update(disposition);
            }
        } else if (performative instanceof Flow flow) {
            flow(flow);
        } else if (performative instanceof Attach attach) {
            afterItsChanges(() -> attach(attach, payload.getReadOffset()));
        } else if (performative instanceof Detach detach) {
            afterItsChanges(() -> detach(detach));
        } else {
            throw new AmqpException(ReplyCode.COMMAND_INVALID, "channel " + channel + " already has a session");
        }
    }

    /** Closes a link from this side. Its handle stays taken until the client has answered. */
    void fail(int handle, AmqpException error) {
        Link link = links.put(handle, new FailedLink(container.transactions()));
        if (link != null) {
            link.release(Parting.LOST);
        }
        send(new Detach()
                .setHandle(Integer.toUnsignedLong(handle))
                .setClosed(true)
                .setError(Fault.describe(error)));
    }

    void refusePartial(AmqpException reason) {
        for (Link link : List.copyOf(links.values())) {
            if (link instanceof IncomingLink incoming && incoming.isMidMessage()) {
                incoming.fail(reason);
            }
        }
    }

    void release(Parting parting) {
        deliveries.abandonAll(parting);
        // Releasing one link can end another, as deleting a dynamic node ends its consumers.
        for (int handle : List.copyOf(links.keySet())) {
            remove(handle).release(parting);
        }
    }

    private void flow(Flow flow) {
        windows.update(flow);
        if (flow.hasHandle()) {
            link(flow.getHandle()).flow(flow);
        } else if (flow.getEcho()) {
            windows.send(new Flow());
        }
    }

    private void attach(Attach asked, int encodedBytes) {
        int handle = (int) asked.getHandle();
        if (links.containsKey(handle)) {
            throw new Fault(SessionError.HANDLE_IN_USE, "handle " + asked.getHandle() + " is already attached");
        }
        container.account().checkRoomForChannel();
        container.account().count(LINK_BYTES);
        Attach answer = Attachment.answerTo(asked);
        Link link;
        try {
            container.account().checkRoomFor("a link");
            link = Attachment.open(this, asked, answer);
        } catch (AmqpException refusal) {
            send(answer);
            fail(handle, refusal);
            return;
        }
        links.put(handle, link);
        if (encodedBytes > USUAL_ATTACH_BYTES) {
            long surcharge = ObjectBudget.bytesOnceParsed(encodedBytes - USUAL_ATTACH_BYTES);
            surcharges.put(handle, Long.valueOf(surcharge));
            container.account().count(surcharge);
        }
        send(answer);
        link.start();
    }

    private void detach(Detach detach) {
        Link link = link(detach.getHandle());
        remove((int) detach.getHandle()).release(detach.hasError() ? Parting.LOST : Parting.CLOSED);
        if (link instanceof FailedLink) {
            return;
        }
        Detach answer = new Detach().setHandle(detach.getHandle()).setClosed(detach.getClosed());
        try {
            if (detach.getClosed()) {
                link.destroy();
            }
        } catch (AmqpException refusal) {
            answer.setError(Fault.describe(refusal));
        }
        send(answer);
    }

    /** A link may also have found its queue or subscription just made by another connection. */
    private void afterItsChanges(Runnable command) {
        Log log = container.client().kernel().log();
        long changes = log.changes();
        command.run();
        if (log.changes() != changes || log.hasUncommittedDefinitions()) {
            container.wire().afterSync();
        }
    }

    private Link remove(int handle) {
        container.account().count(-LINK_BYTES - Objects.requireNonNullElse(surcharges.remove(handle), 0L));
        return links.remove(handle);
    }

    private Link link(long handle) {
        Link link = links.get((int) handle);
        if (link == null) {
            throw new Fault(SessionError.UNATTACHED_HANDLE, "handle " + handle + " is not attached");
        }
        return link;
    }
}
