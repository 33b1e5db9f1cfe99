package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.queue.Entry;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.BasicMethod;
import io.turnout.internal.amqp.Method;

/** A {@code basic.consume}, held back by its own prefetch count and by its channel's. */
final class BasicConsumer extends ChannelConsumer {
    private final String tag;
    private final int prefetch;
    private int outstanding;

    BasicConsumer(Consuming consuming, Queue queue, Terms terms, String tag, boolean noAck, int prefetch) {
        super(consuming, queue, terms, noAck);
        this.tag = tag;
        this.prefetch = prefetch;
    }

    @Override
    public Badge badge() {
        Channel channel = consuming.channel();
        return channel.client().badge(channel.number(), tag, prefetch, !noAck);
    }

    @Override
    protected boolean isReady() {
        boolean hasRoom = (noAck || prefetch == 0 || outstanding < prefetch) && consuming.hasRoom();
        return hasRoom && !consuming.channel().channels().congestion().holdsBack(this, outstanding);
    }

    @Override
    protected void deliver(Entry entry) {
        if (!noAck) {
            outstanding++;
            consuming.countOutstanding(1);
        }
        consuming.served(tag);
        super.deliver(entry);
    }

    @Override
    Method announce(long deliveryTag, boolean redelivered, Address address) {
        return new BasicMethod.Deliver(tag, deliveryTag, redelivered, address.exchange(), address.routingKey());
    }

    @Override
    public void finished() {
        outstanding--;
        consuming.countOutstanding(-1);
        wake();
    }

    @Override
    protected void checkPermitted() {
        consuming.channel().channels().client().rights().checkQueue(Permission.READ, queue().name());
    }

    @Override
    protected void cancelled(AmqpException reason) {
        consuming.cancel(tag);
        if (consuming.channel().channels().connection().clientHas("consumer_cancel_notify")) {
            consuming.channel().send(new BasicMethod.Cancel(tag, true));
        }
    }
}
