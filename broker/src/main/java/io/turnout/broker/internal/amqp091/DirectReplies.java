package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.connection.RandomNames;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.queue.QueueDeclaration;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A channel's direct reply-to: an exclusive queue with a secret name, which lasts as long as its one consumer. */
final class DirectReplies {
    static final String PSEUDO_QUEUE = "amq.rabbitmq.reply-to";

    private static final String PREFIX = PSEUDO_QUEUE + ".";

    private @Nullable Queue queue;

    static boolean isReplyAddress(String name) {
        return name.equals(PSEUDO_QUEUE) || name.startsWith(PREFIX);
    }

    static void checkExists(VirtualHost host, String name) {
        if (!name.equals(PSEUDO_QUEUE)) {
            host.queues().get(name);
        }
    }

    Queue open(Client client, boolean noAck) {
        if (!noAck) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, "reply consumer cannot acknowledge");
        }
        if (queue != null && !queue.isDeleted()) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, "reply consumer already set");
        }
        QueueDeclaration declaration = new QueueDeclaration(RandomNames.next(PREFIX), false, true, true, Map.of());
        queue = client.host().queues().declare(declaration, client.owner()).queue();
        return queue;
    }

    /** Puts the real address in place of the pseudo-queue, if the message names that. */
    Content address(Content content) {
        if (!PSEUDO_QUEUE.equals(content.properties().replyTo())) {
            return content;
        }
        if (queue == null || queue.isDeleted()) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, "fast reply consumer does not exist");
        }
        return content.with(
                content.properties().toBuilder().replyTo(queue.name()).build());
    }
}
