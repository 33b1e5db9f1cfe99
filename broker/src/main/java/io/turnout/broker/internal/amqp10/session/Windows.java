package io.turnout.broker.internal.amqp10.session;

import io.turnout.broker.internal.amqp10.wire.TransferFrames;
import io.turnout.broker.internal.amqp10.wire.Wire;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.qpid.protonj2.types.transport.Begin;
import org.apache.qpid.protonj2.types.transport.Flow;
import org.jspecify.annotations.Nullable;

/**
 * A session's flow control, which counts frames. A message is sent as far as the client's window lets it, and holds the
 * session's other messages up until the rest has gone.
 */
final class Windows {
    /** Link credit is what holds publishers back, so this window is only ever reopened. */
    private static final int INCOMING_FRAMES = 1 << 16;

    private final Wire wire;
    private final int channel;
    private final Set<OutgoingLink> waiting = new LinkedHashSet<>();
    private int nextIncomingId;
    private int framesSinceFlow;
    private int nextOutgoingId;
    private long clientWindow;
    private @Nullable Stalled stalled;

    Windows(Wire wire, int channel, Begin begin) {
        this.wire = wire;
        this.channel = channel;
        this.nextIncomingId = (int) begin.getNextOutgoingId();
        this.clientWindow = begin.getIncomingWindow();
    }

    /** The broker's answer to the client's begin. */
    Begin begin() {
        return new Begin()
                .setRemoteChannel(channel)
                .setNextOutgoingId(nextOutgoingId)
                .setIncomingWindow(INCOMING_FRAMES)
                .setOutgoingWindow(Integer.MAX_VALUE);
    }

    void frameArrived() {
        nextIncomingId++;
        if (++framesSinceFlow >= INCOMING_FRAMES / 2) {
            send(new Flow());
        }
    }

    /** Sends a flow, with the session's state added to whatever it says of a link. */
    void send(Flow flow) {
        framesSinceFlow = 0;
        wire.send(
                channel,
                flow.setNextIncomingId(nextIncomingId)
                        .setIncomingWindow(INCOMING_FRAMES)
                        .setNextOutgoingId(nextOutgoingId)
                        .setOutgoingWindow(Integer.MAX_VALUE));
    }

    void update(Flow flow) {
        long inFlight = Integer.toUnsignedLong(nextOutgoingId - (int) flow.getNextIncomingId());
        clientWindow = Math.max(0, flow.getIncomingWindow() - inFlight);
        if (stalled != null) {
            sendWhatFits(stalled.frames());
            if (stalled.frames().remaining() == 0) {
                unstall(stalled);
            }
        }
        resumeLinks();
    }

    /** Whether a message may be begun. If not, the link is resumed when one may. */
    boolean admits(OutgoingLink link) {
        if (!isOpen()) {
            waiting.add(link);
        }
        return isOpen();
    }

    /** Whether the link's last message is only partly sent. If so, the link is resumed when that is over. */
    boolean isStalledOn(OutgoingLink link) {
        return stalled != null && stalled.link() == link && !admits(link);
    }

    void transfer(OutgoingLink link, TransferFrames frames) {
        sendWhatFits(frames);
        if (frames.remaining() > 0) {
            stalled = new Stalled(link, frames);
            wire.keep(frames);
        }
    }

    /** The link has ended, and with it any message that it had begun. */
    void forget(OutgoingLink link) {
        waiting.remove(link);
        if (stalled != null && stalled.link() == link) {
            unstall(stalled);
            resumeLinks();
        }
    }

    private boolean isOpen() {
        return stalled == null && clientWindow > 0;
    }

    private void sendWhatFits(TransferFrames frames) {
        int count = (int) Math.min(frames.remaining(), clientWindow);
        if (count > 0) {
            wire.send(frames, count);
            nextOutgoingId += count;
            clientWindow -= count;
        }
    }

    private void unstall(Stalled ended) {
        wire.letGo(ended.frames());
        stalled = null;
    }

    /** The first to be resumed may use the window up by itself, so they take turns at being first. */
    private void resumeLinks() {
        if (stalled == null && !waiting.isEmpty()) {
            List<OutgoingLink> resumed = new ArrayList<>(waiting);
            Collections.rotate(resumed, -1);
            waiting.clear();
            resumed.forEach(OutgoingLink::resume);
        }
    }

    private record Stalled(OutgoingLink link, TransferFrames frames) {}
}
