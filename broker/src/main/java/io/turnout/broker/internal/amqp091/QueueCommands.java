package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.connection.RandomNames;
import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.queue.QueueArguments;
import io.turnout.broker.internal.core.queue.QueueDeclaration;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.Declarations;
import io.turnout.broker.internal.core.topology.QueueNode;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.QueueMethod;
import io.turnout.internal.amqp.ReplyCode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods of the queue class. An empty queue name means the one that the channel declared last. */
final class QueueCommands {
    private final Channel channel;
    private final Client client;
    private final VirtualHost host;
    private final Declarations declarations;
    private String lastDeclared = "";

    QueueCommands(Channel channel) {
        this.channel = channel;
        this.client = channel.client();
        this.host = client.host();
        this.declarations = new Declarations(client);
    }

    void handle(QueueMethod method) {
        if (method instanceof QueueMethod.Declare declare) {
            declare(declare);
        } else if (method instanceof QueueMethod.Bind bind) {
            declarations.bind(route(bind.exchange(), bind.queue(), bind.routingKey(), bind.arguments()));
            channel.reply(bind.noWait(), new QueueMethod.BindOk());
        } else if (method instanceof QueueMethod.Unbind unbind) {
            declarations.unbind(route(unbind.exchange(), unbind.queue(), unbind.routingKey(), unbind.arguments()));
            channel.send(new QueueMethod.UnbindOk());
        } else if (method instanceof QueueMethod.Purge purge) {
            purge(purge);
        } else if (method instanceof QueueMethod.Delete delete) {
            long messages = declarations.deleteQueue(expand(delete.queue()), delete.ifUnused(), delete.ifEmpty());
            channel.reply(delete.noWait(), new QueueMethod.DeleteOk(count(messages)));
        } else {
            throw Channel.unimplemented();
        }
    }

    Queue readable(String given) {
        String name = expand(given);
        client.rights().checkQueue(Permission.READ, name);
        return host.queues().get(name, client.owner()).queue();
    }

    static int count(long messages) {
        return (int) Math.min(messages, Integer.MAX_VALUE);
    }

    /** The reply promises that no restart brings the messages back, which takes a deep queue several turns. */
    private void purge(QueueMethod.Purge purge) {
        Queue queue = readable(purge.queue());
        QueueMethod.PurgeOk reply = new QueueMethod.PurgeOk(count(queue.purge()));
        if (!queue.isPurging()) {
            channel.reply(purge.noWait(), reply);
            return;
        }
        channel.suspend();
        queue.whenPurged(() -> {
            if (!channel.isClosing()) {
                channel.reply(purge.noWait(), reply);
                channel.afterSync();
            }
            client.kernel().agenda().afterCommand(channel::resume);
        });
    }

    private void declare(QueueMethod.Declare declare) {
        if (DirectReplies.isReplyAddress(declare.queue())) {
            DirectReplies.checkExists(host, declare.queue());
            channel.reply(declare.noWait(), new QueueMethod.DeclareOk(declare.queue(), 0, 1));
            return;
        }
        Queue queue = (declare.passive()
                        ? host.queues().get(Declarations.withoutLineBreaks(declare.queue()), client.owner())
                        : create(declare))
                .queue();
        queue.touch();
        lastDeclared = queue.name();
        channel.reply(
                declare.noWait(),
                new QueueMethod.DeclareOk(queue.name(), count(queue.messageCount()), queue.consumerCount()));
    }

    private QueueNode create(QueueMethod.Declare declare) {
        String name = Declarations.withoutLineBreaks(declare.queue());
        Declarations.checkNotReserved(name);
        if (name.isEmpty() && QueueArguments.typeOf(declare.arguments()).equals(QueueArguments.QUORUM)) {
            throw new AmqpException(
                    ReplyCode.PRECONDITION_FAILED, "Cannot declare a server-named queue for type rabbit_quorum_queue");
        }
        name = name.isEmpty() ? RandomNames.next("amq.gen-") : name;
        return declarations.declareQueue(new QueueDeclaration(
                name, declare.durable(), declare.exclusive(), declare.autoDelete(), declare.arguments()));
    }

    private Declarations.Route route(
            String exchange, String queue, String key, Map<String, @Nullable Object> arguments) {
        return new Declarations.Route(
                exchange, expand(queue), true, queue.isEmpty() && key.isEmpty() ? lastDeclared : key, arguments);
    }

    private String expand(String given) {
        if (!given.isEmpty()) {
            return Declarations.withoutLineBreaks(given);
        }
        if (lastDeclared.isEmpty()) {
            throw new AmqpException(ReplyCode.NOT_FOUND, "no previously declared queue");
        }
        return lastDeclared;
    }
}
