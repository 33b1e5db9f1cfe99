package io.turnout.jms.internal.wire;

import io.netty.channel.EventLoop;
import io.netty.util.concurrent.Future;
import io.turnout.internal.amqp.ChannelMethod;
import io.turnout.internal.amqp.ConnectionMethod;
import io.turnout.internal.amqp.ReplyCode;
import jakarta.jms.JMSException;
import jakarta.jms.ResourceAllocationException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One AMQP connection: its channels, its open requests and its end. */
public final class Wire {
    private static final int MISSED_CHECKS = 4;

    final Outbox outbox;
    final Inbound inbound;
    private final EventLoop loop;
    private final Consumer<Wire> onEnd;
    private final WireChannel control = new WireChannel(this, 0, null);
    private final Map<Integer, WireChannel> channels = new ConcurrentHashMap<>();
    private final BitSet numbersInUse = new BitSet();
    private final Map<Long, Consumer<Answer>> expected = new HashMap<>();
    private long lastRequest;
    private int channelMax;
    private @Nullable Future<?> heartbeats;
    private boolean tornDown;
    private volatile Limits limits = new Limits(0, 0);
    private volatile @Nullable Answer end;
    private volatile @Nullable String alarm;

    /** The AMQP reply code with which the broker ended it, or 0. */
    private volatile int closeCode;

    /** What the broker said in answer to {@code attach}. */
    public record Limits(long maxMessageBytes, long sequenceRetentionMillis) {}

    Wire(EventLoop loop, Consumer<Wire> onEnd) {
        this.loop = loop;
        this.onEnd = onEnd;
        this.outbox = new Outbox(loop);
        this.inbound = new Inbound(this);
    }

    public WireChannel control() {
        return control;
    }

    public boolean isAlive() {
        return end == null;
    }

    /** Whether it has ended in any way but the client's own orderly close. */
    public boolean wasLost() {
        return !isAlive() && closeCode != ReplyCode.REPLY_SUCCESS.code();
    }

    /** Whether the broker ended it over something that the client sent, which would end the next wire too. */
    public boolean wasClosedForAnError() {
        return wasLost() && closeCode != 0 && closeCode != ReplyCode.CONNECTION_FORCED.code();
    }

    /** Why the wire ended, once it has. */
    public String endCause() {
        Answer why = end;
        return why == null ? "" : why.text();
    }

    public Limits limits() {
        return limits;
    }

    /** Why the broker is granting no credit, if it has said. */
    public @Nullable String alarm() {
        return alarm;
    }

    void alarm(@Nullable String reason) {
        alarm = reason;
    }

    void attached(Answer answer) {
        limits = new Limits(answer.number("max-message-size"), answer.number("sequence-retention"));
        outbox.grant(answer.number("publish-credit"));
    }

    synchronized void tune(ConnectionMethod.TuneOk agreed) {
        channelMax = agreed.channelMax();
        outbox.frameMax(agreed.frameMax());
        if (agreed.heartbeat() > 0 && end == null) {
            long half = TimeUnit.SECONDS.toMillis(agreed.heartbeat()) / 2;
            heartbeats = loop.scheduleWithFixedDelay(() -> beat(agreed.heartbeat()), half, half, TimeUnit.MILLISECONDS);
        }
    }

    private void beat(int seconds) {
        outbox.heartbeatIfQuiet();
        if (inbound.countSilence() > MISSED_CHECKS) {
            abort("the broker sent nothing for two heartbeats of " + seconds + " s");
        }
    }

    /** The channel can be used at once: whatever follows waits behind its opening. */
    public synchronized WireChannel openChannel(WireChannel.Listener listener) throws JMSException {
        int number = numbersInUse.nextClearBit(1);
        if (number > channelMax) {
            throw new ResourceAllocationException("The broker allows " + channelMax
                    + " sessions on a connection. Close some, or open another connection");
        }
        numbersInUse.set(number);
        WireChannel channel = new WireChannel(this, number, listener);
        channels.put(number, channel);
        outbox.method(number, new ChannelMethod.Open());
        return channel;
    }

    @Nullable
    WireChannel channel(int number) {
        return channels.get(number);
    }

    void close(WireChannel channel) {
        int success = ReplyCode.REPLY_SUCCESS.code();
        outbox.method(
                channel.number(),
                channel.number() == 0
                        ? new ConnectionMethod.Close(success, "", 0, 0)
                        : new ChannelMethod.Close(success, "", 0, 0));
        Answer why = end;
        if (why != null) {
            channel.closing.accept(why);
        }
    }

    synchronized void channelClosed(int number) {
        WireChannel channel = channels.remove(number);
        if (channel != null) {
            numbersInUse.clear(number);
            channel.closing.accept(Answer.DONE);
        }
    }

    long expect(Consumer<Answer> callback) {
        Answer why;
        synchronized (this) {
            why = end;
            if (why == null) {
                expected.put(++lastRequest, callback);
                return lastRequest;
            }
        }
        callback.accept(why);
        return 0;
    }

    void answered(long request, Answer answer) {
        Consumer<Answer> callback;
        synchronized (this) {
            callback = expected.remove(request);
        }
        if (callback != null) {
            callback.accept(answer);
        }
    }

    /** Ends the wire from any thread. The first cause is the one that is kept. */
    public synchronized void abort(String why) {
        if (end == null) {
            Answer lost = Answer.lost(why);
            end = lost;
            loop.execute(() -> tearDown(lost));
        }
    }

    synchronized void closedByBroker(int replyCode, String why) {
        if (end == null) {
            closeCode = replyCode;
            abort(why);
        }
    }

    private void tearDown(Answer lost) {
        inbound.stop();
        outbox.close();
        List<Consumer<Answer>> unanswered;
        synchronized (this) {
            if (heartbeats != null) {
                heartbeats.cancel(false);
            }
            unanswered = new ArrayList<>(expected.values());
            expected.clear();
        }
        unanswered.forEach(callback -> callback.accept(lost));
        channels.values().forEach(channel -> channel.closing.accept(lost));
        control.closing.accept(lost);
        synchronized (this) {
            tornDown = true;
            notifyAll();
        }
        onEnd.accept(this);
    }

    /** Ends the wire and waits until the event loop has finished with it. */
    synchronized void discard(String why) {
        abort(why);
        Deadline.never().await(this, () -> tornDown);
    }
}
