package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.queue.Queue;
import io.turnout.broker.internal.core.queue.QueueArguments;
import io.turnout.broker.internal.core.queue.QueueDeclaration;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.topology.Exchange;
import io.turnout.broker.internal.core.topology.QueueNode;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.QueueMethod;
import io.turnout.internal.amqp.ReplyCode;

/** The methods of the queue class. An empty queue name means the one that the channel declared last. */
final class QueueCommands {
    private final Channel channel;
    private final Client client;
    private final VirtualHost host;
    private String lastDeclared = "";

    QueueCommands(Channel channel) {
        this.channel = channel;
        this.client = channel.client();
        this.host = client.host();
    }

    void handle(QueueMethod method) {
        if (method instanceof QueueMethod.Declare declare) {
            declare(declare);
        } else if (method instanceof QueueMethod.Bind bind) {
            bind(bind);
        } else if (method instanceof QueueMethod.Unbind unbind) {
            unbind(unbind);
        } else if (method instanceof QueueMethod.Purge purge) {
            purge(purge);
        } else if (method instanceof QueueMethod.Delete delete) {
            channel.reply(delete.noWait(), new QueueMethod.DeleteOk(count(delete(delete))));
        } else {
            throw Channel.unimplemented();
        }
    }

    Queue readable(String given) {
        return host.queues()
                .get(permitted(Permission.READ, given), client.owner())
                .queue();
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
                        ? host.queues().get(ExchangeCommands.withoutLineBreaks(declare.queue()), client.owner())
                        : create(declare))
                .queue();
        queue.touch();
        lastDeclared = queue.name();
        channel.reply(
                declare.noWait(),
                new QueueMethod.DeclareOk(queue.name(), count(queue.messageCount()), queue.consumerCount()));
    }

    private QueueNode create(QueueMethod.Declare declare) {
        String name = ExchangeCommands.withoutLineBreaks(declare.queue());
        if (name.startsWith(VirtualHost.RESERVED_PREFIX)) {
            throw new AmqpException(
                    ReplyCode.ACCESS_REFUSED, "queue name '" + name + "' contains reserved prefix 'amq.*'");
        }
        if (name.isEmpty() && QueueArguments.typeOf(declare.arguments()).equals(QueueArguments.QUORUM)) {
            throw new AmqpException(
                    ReplyCode.PRECONDITION_FAILED, "Cannot declare a server-named queue for type rabbit_quorum_queue");
        }
        name = name.isEmpty() ? RandomNames.next("amq.gen-") : name;
        client.rights().checkQueue(Permission.CONFIGURE, name);
        if (declare.arguments().get("x-dead-letter-exchange") instanceof String exchange) {
            client.rights().checkQueue(Permission.READ, name);
            client.rights().checkExchange(Permission.WRITE, exchange);
        }
        QueueDeclaration declaration = new QueueDeclaration(
                name, declare.durable(), declare.exclusive(), declare.autoDelete(), declare.arguments());
        return host.queues().declare(declaration, client.owner());
    }

    private void bind(QueueMethod.Bind bind) {
        String queue = permitted(Permission.WRITE, bind.queue());
        String key = keyFor(bind.queue(), bind.routingKey());
        Exchange source = host.exchanges().get(ExchangeCommands.bindable(client, bind.exchange(), key));
        QueueNode target = host.queues().get(queue, client.owner());
        host.bindings().checkRoomFor(source, target, key, bind.arguments());
        host.bindings().bind(source, target, key, bind.arguments());
        channel.reply(bind.noWait(), new QueueMethod.BindOk());
    }

    private void unbind(QueueMethod.Unbind unbind) {
        String queue = permitted(Permission.WRITE, unbind.queue());
        String key = keyFor(unbind.queue(), unbind.routingKey());
        Exchange source = host.exchanges().find(ExchangeCommands.bindable(client, unbind.exchange(), key));
        if (source != null && host.queues().find(queue) != null) {
            host.bindings().unbind(source, host.queues().get(queue, client.owner()), key, unbind.arguments());
        }
        channel.send(new QueueMethod.UnbindOk());
    }

    private long delete(QueueMethod.Delete delete) {
        String name = permitted(Permission.CONFIGURE, delete.queue());
        if (host.queues().find(name) == null) {
            return 0;
        }
        QueueNode node = host.queues().get(name, client.owner());
        Queue queue = node.queue();
        if (delete.ifUnused() && queue.consumerCount() > 0) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, queue + " in use");
        }
        if (delete.ifEmpty() && queue.messageCount() + queue.scheduledCount() > 0) {
            throw new AmqpException(ReplyCode.PRECONDITION_FAILED, queue + " not empty");
        }
        return host.queues().delete(node);
    }

    private String keyFor(String givenQueue, String givenKey) {
        return givenQueue.isEmpty() && givenKey.isEmpty() ? lastDeclared : givenKey;
    }

    private String permitted(Permission permission, String given) {
        String name = expand(given);
        client.rights().checkQueue(permission, name);
        return name;
    }

    private String expand(String given) {
        if (!given.isEmpty()) {
            return ExchangeCommands.withoutLineBreaks(given);
        }
        if (lastDeclared.isEmpty()) {
            throw new AmqpException(ReplyCode.NOT_FOUND, "no previously declared queue");
        }
        return lastDeclared;
    }
}
