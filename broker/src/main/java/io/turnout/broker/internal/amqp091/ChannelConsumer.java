package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.conversion.ToAmqp091;
import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.queue.Consumer;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.queue.QueueSettings;
import io.turnout.internal.amqp.Method;

/** What {@code basic.consume} and {@code basic.get} share: sending an entry and awaiting its acknowledgement. */
abstract class ChannelConsumer extends Consumer {
    final Consuming consuming;
    final boolean noAck;

    ChannelConsumer(Consuming consuming, Queue queue, Terms terms, boolean noAck) {
        super(queue, terms);
        this.consuming = consuming;
        this.noAck = noAck;
    }

    /** The method that goes ahead of the message. */
    abstract Method announce(long tag, boolean redelivered, Address address);

    @Override
    protected boolean hasRoomFor(int bodyBytes, Runnable retry) {
        return consuming.channel().channels().connection().wire().hasRoomFor(bodyBytes, retry);
    }

    @Override
    protected void deliver(Entry entry) {
        long tag = noAck ? consuming.ledger().nextTag() : consuming.timeout().watch(this, entry);
        Channel channel = consuming.channel();
        channel.send(announce(tag, entry.isRedelivered(), entry.message().address()), contentOf(entry));
        if (entry.isDurable()) {
            channel.afterSync();
        }
        if (noAck) {
            queue().settle(entry);
        }
    }

    /** Queues that count deliveries say so in a header, as RabbitMQ's quorum queues do. */
    private Content contentOf(Entry entry) {
        Content content = ToAmqp091.convert(entry.message().content());
        if (entry.failures() == 0 || !countsDeliveries()) {
            return content;
        }
        return content.with(content.properties().toBuilder()
                .header("x-delivery-count", (long) entry.failures())
                .build());
    }

    private boolean countsDeliveries() {
        return queue().settings().redelivery().limit() != QueueSettings.UNSET;
    }
}
