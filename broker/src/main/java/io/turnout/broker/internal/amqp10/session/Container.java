package io.turnout.broker.internal.amqp10.session;

import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import io.turnout.broker.internal.amqp10.wire.Wire;
import io.turnout.broker.internal.connection.Congestion;
import io.turnout.broker.internal.connection.ReadValve;
import io.turnout.broker.internal.core.access.ObjectBudget;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.Clients.Parting;
import io.turnout.broker.internal.core.session.Remote;
import io.turnout.broker.internal.transport.InputBudget;
import io.turnout.broker.internal.transport.Outbox;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.List;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.transport.Begin;
import org.apache.qpid.protonj2.types.transport.End;
import org.apache.qpid.protonj2.types.transport.Open;
import org.apache.qpid.protonj2.types.transport.Performative;

/** A client's open connection: its sessions, and what they share. */
public final class Container {
    private final Client client;
    private final Wire wire;
    private final InputBudget.Share input;
    private final ObjectBudget.Account account;
    private final Congestion congestion;
    private final PublishCredit credit;
    private final Transactions transactions;
    private final int channelMax;
    private final boolean reportsWhatItSaw;
    private final IntObjectMap<Session> sessions = new IntObjectHashMap<>();
    private long partialBytes;

    /** The client's own open is given, and the highest channel that both sides allow. */
    public Container(
            Client client,
            Open open,
            int channelMax,
            Wire wire,
            Outbox outbox,
            ReadValve valve,
            InputBudget.Share input) {
        this.client = client;
        this.channelMax = channelMax;
        this.wire = wire;
        this.input = input;
        this.account = client.host().quotas().objects().openAccount();
        this.congestion = new Congestion(outbox, client.kernel().memory());
        this.credit = new PublishCredit(client.kernel(), valve);
        this.transactions = new Transactions(client, account);
        this.reportsWhatItSaw = open.getProperties() != null
                && "QpidJMS".equals(open.getProperties().get(Symbol.valueOf("product")));
    }

    public void handle(int channel, Performative performative, ProtonBuffer payload) {
        Session session = sessions.get(channel);
        if (performative instanceof Begin begin && session == null) {
            begin(channel, begin);
        } else if (session == null) {
            throw new AmqpException(ReplyCode.COMMAND_INVALID, "channel " + channel + " has no session");
        } else if (performative instanceof End end) {
            sessions.remove(channel);
            session.release(end.getError() == null ? Parting.CLOSED : Parting.LOST);
            client.closeChannel();
            account.count(-ObjectBudget.CHANNEL_BYTES);
            wire.send(channel, new End());
        } else {
            session.handle(performative, payload);
        }
        congestion.reviewHoarders();
    }

    /** The bytes of the messages that have only partly arrived. */
    public long partialBytes() {
        return partialBytes;
    }

    /** Ends the links that are part-way through a message. */
    public void refusePartial(AmqpException reason) {
        sessions.values().forEach(session -> session.refusePartial(reason));
    }

    public List<Remote.ChannelFacts> facts() {
        return sessions.values().stream()
                .map(session -> new Remote.ChannelFacts(
                        session.channel(), 0, 0, session.deliveries().size(), true, false))
                .toList();
    }

    public void wakeConsumers() {
        congestion.relieve();
    }

    public void close(Parting parting) {
        sessions.values().forEach(session -> session.release(parting));
        sessions.clear();
        credit.stop();
        congestion.stop();
        account.close();
        client.realm().clients().leave(client, parting);
    }

    Client client() {
        return client;
    }

    Wire wire() {
        return wire;
    }

    ObjectBudget.Account account() {
        return account;
    }

    Congestion congestion() {
        return congestion;
    }

    PublishCredit credit() {
        return credit;
    }

    Transactions transactions() {
        return transactions;
    }

    /**
     * Whether what the client leaves unsettled, when it parts in good order, never reached its application. Qpid JMS
     * gives an outcome to all that did, and leaves only its prefetch.
     */
    boolean reportsWhatItSaw() {
        return reportsWhatItSaw;
    }

    void countPartial(long bytes) {
        partialBytes += bytes;
    }

    void completed(int messageBytes) {
        input.completed(messageBytes);
    }

    private void begin(int channel, Begin begin) {
        if (channel > channelMax) {
            throw new AmqpException(
                    ReplyCode.FRAME_ERROR,
                    "channel " + channel + " is above the channel-max of " + channelMax + "; see max-channels");
        }
        if (begin.hasRemoteChannel()) {
            throw new AmqpException(ReplyCode.COMMAND_INVALID, "a begin answers a session that the broker never began");
        }
        account.checkRoomForChannel();
        client.openChannel();
        account.count(ObjectBudget.CHANNEL_BYTES);
        Session session = new Session(this, channel, begin);
        sessions.put(channel, session);
        wire.send(channel, session.windows().begin());
    }
}
