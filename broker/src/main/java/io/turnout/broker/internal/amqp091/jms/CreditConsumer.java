package io.turnout.broker.internal.amqp091.jms;

import io.turnout.broker.internal.connection.Congestion;
import io.turnout.broker.internal.conversion.ToAmqp091;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.session.JmsQueues;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.TurnoutMethod;
import java.util.Map;

/** A JMS consumer or browser, which is sent as much as it has given credit for, acknowledged or not. */
final class CreditConsumer extends Consumer {
    private static final long MAX_CREDIT = Long.MAX_VALUE / 4;

    private final Receiving receiving;
    private final int number;
    private long messages;
    private long bytes;
    private long window;

    CreditConsumer(Receiving receiving, int number, Queue queue, Terms terms) {
        super(queue, terms);
        this.receiving = receiving;
        this.number = number;
    }

    boolean isBrowser() {
        return terms().role() == Role.BROWSER;
    }

    void grant(long moreMessages, long moreBytes) {
        messages = plus(messages, moreMessages);
        bytes = plus(bytes, moreBytes);
        window = Math.max(window, Math.min(messages, Integer.MAX_VALUE));
        wake();
    }

    void revokeCredit() {
        messages = 0;
        bytes = 0;
    }

    @Override
    public Badge badge() {
        return receiving.client().badge(receiving.channel(), "jms-" + number, window, true);
    }

    @Override
    protected Object session() {
        return receiving.ledger();
    }

    @Override
    protected boolean isReady() {
        return hasCredit()
                && !receiving.congestion().holdsBack(this, receiving.ledger().size());
    }

    @Override
    protected boolean isOnlyCongested() {
        Congestion congestion = receiving.congestion();
        return hasCredit()
                && congestion.isHolding(this)
                && !congestion.isHoarding(receiving.ledger().size());
    }

    @Override
    protected boolean hasRoomFor(int bodyBytes, Runnable retry) {
        return receiving.wire().hasRoomFor(bodyBytes, retry);
    }

    @Override
    protected void deliver(Entry entry) {
        Message message = entry.message();
        messages--;
        Content content = ToAmqp091.convert(message.content());
        bytes -= content.size();
        long tag = isBrowser() ? 0 : receiving.ledger().add(this, entry);
        TurnoutMethod.Push push = new TurnoutMethod.Push(
                number,
                tag,
                entry.id(),
                entry.deliveryCount(),
                entry.isRedelivered(),
                message.address().exchange(),
                message.address().routingKey(),
                Map.of());
        receiving.wire().send(receiving.channel(), push, content);
        if (entry.isDurable()) {
            receiving.wire().afterSync();
        }
    }

    @Override
    protected void checkPermitted() {
        JmsQueues.checkReadable(receiving.client(), queue().name());
    }

    @Override
    protected void cancelled(AmqpException reason) {
        receiving.detach(number);
        TurnoutMethod.Notice notice = new TurnoutMethod.Notice(
                "cancelled", Map.of("consumer", number, "code", reason.code().code(), "text", reason.detail()));
        receiving.wire().send(receiving.channel(), notice);
    }

    private boolean hasCredit() {
        return messages > 0 && bytes > 0;
    }

    private static long plus(long credit, long more) {
        return Math.min(credit + Math.min(Math.max(more, 0), MAX_CREDIT), MAX_CREDIT);
    }
}
