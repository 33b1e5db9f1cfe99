package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.amqp091.wire.Wire;
import io.turnout.broker.internal.core.kernel.Log;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.session.Clients.Parting;
import io.turnout.broker.internal.core.session.Remote;
import io.turnout.internal.amqp.AccessMethod;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.BasicMethod;
import io.turnout.internal.amqp.ChannelMethod;
import io.turnout.internal.amqp.ConfirmMethod;
import io.turnout.internal.amqp.ExchangeMethod;
import io.turnout.internal.amqp.Method;
import io.turnout.internal.amqp.QueueMethod;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.amqp.TurnoutMethod;
import io.turnout.internal.amqp.TxMethod;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One channel: it hands each method to the part that knows it, and closes on the errors that are its own. */
final class Channel {
    private final Channels channels;
    private final int number;
    private final Wire wire;
    private final Log log;
    private final QueueCommands queues;
    private final ExchangeCommands exchanges;
    private final Consuming consuming;
    private final Publishing publishing;
    private final Queue<Command> deferred = new ArrayDeque<>(0);
    private boolean suspended;
    private boolean closing;

    Channel(Channels channels, int number) {
        this.channels = channels;
        this.number = number;
        this.wire = channels.connection().wire();
        this.log = channels.client().kernel().log();
        this.queues = new QueueCommands(this);
        this.exchanges = new ExchangeCommands(this);
        this.consuming = new Consuming(this, queues);
        this.publishing = new Publishing(this, consuming);
    }

    Channels channels() {
        return channels;
    }

    int number() {
        return number;
    }

    Client client() {
        return channels.client();
    }

    Remote.ChannelFacts facts() {
        return consuming.facts(publishing.isConfirming());
    }

    boolean isClosing() {
        return closing;
    }

    void send(Method method) {
        wire.send(number, method);
    }

    void send(Method method, Content content) {
        wire.send(number, method, content);
    }

    void reply(boolean noWait, Method method) {
        if (!noWait) {
            send(method);
        }
    }

    void afterSync() {
        wire.afterSync();
    }

    void handle(Method method, @Nullable Content content) {
        if (suspended) {
            channels.backlog(deferred.isEmpty() ? 1 : 0);
            Command command = new Command(method, content);
            deferred.add(command);
            client().kernel().memory().charge(command.contentBytes());
            return;
        }
        try {
            if (closing || method instanceof ChannelMethod) {
                handleLifecycle(method);
            } else if (content != null) {
                publish(method, content);
            } else if (method instanceof TurnoutMethod.Request request) {
                channels.jms().handle(number, request);
            } else if (!consuming.settle(method)) {
                call(method);
            }
        } catch (AmqpException error) {
            fail(error, method);
        }
    }

    /** Holds later commands back until {@link #resume}, so that a reply which needs the disk keeps its place. */
    void suspend() {
        suspended = true;
    }

    void resume() {
        suspended = false;
        while (!suspended && !deferred.isEmpty()) {
            Command next = deferred.remove();
            client().kernel().memory().charge(-next.contentBytes());
            channels.backlog(deferred.isEmpty() ? -1 : 0);
            handle(next.method(), next.content());
            client().kernel().agenda().finishCommand();
        }
    }

    void fail(AmqpException error, @Nullable Method cause) {
        if (error.code().closesConnection()) {
            channels.connection().fail(error, cause);
        } else if (!closing) {
            release(Parting.CLOSED);
            int classId = cause == null ? 0 : cause.classId();
            int methodId = cause == null ? 0 : cause.methodId();
            send(new ChannelMethod.Close(error.code().code(), error.replyText(), classId, methodId));
        }
    }

    /** Gives back everything that the channel holds. */
    void release(Parting parting) {
        if (!closing) {
            closing = true;
            publishing.close();
            consuming.close();
            channels.endSession(number, parting);
        }
    }

    private void handleLifecycle(Method method) {
        if (method instanceof ChannelMethod.Close) {
            acceptClose();
        } else if (closing) {
            if (method instanceof ChannelMethod.CloseOk) {
                channels.remove(number);
            }
        } else if (method instanceof ChannelMethod.Flow flow) {
            if (!flow.active()) {
                throw new AmqpException(ReplyCode.NOT_IMPLEMENTED, "active=false");
            }
            send(new ChannelMethod.FlowOk(true));
        } else if (method instanceof ChannelMethod.Open) {
            throw new AmqpException(ReplyCode.CHANNEL_ERROR, "second 'channel.open' seen");
        } else {
            throw unimplemented();
        }
    }

    /** If both sides closed at once, the channel stays until the client has answered ours too. */
    private void acceptClose() {
        if (!closing) {
            channels.remove(number);
        }
        release(Parting.CLOSED);
        send(new ChannelMethod.CloseOk());
        afterSync();
    }

    private void publish(Method method, Content content) {
        if (method instanceof TurnoutMethod.Send send) {
            channels.jms().send(number, send, content);
        } else if (method instanceof BasicMethod.Publish publish) {
            publishing.publish(publish, content);
        } else {
            throw unimplemented();
        }
    }

    /**
     * Runs a method that has a reply, which waits for whatever the method has logged. A method about topology may
     * find its work done by another connection, and then waits for that.
     */
    private void call(Method method) {
        long changes = log.changes();
        if (method instanceof BasicMethod basic) {
            consuming.handle(basic);
        } else if (method instanceof QueueMethod queue) {
            queues.handle(queue);
        } else if (method instanceof ExchangeMethod exchange) {
            exchanges.handle(exchange);
        } else if (method instanceof TxMethod tx) {
            publishing.handle(tx);
        } else if (method instanceof ConfirmMethod.Select select) {
            publishing.selectConfirms(select);
        } else if (method instanceof AccessMethod.Request) {
            send(new AccessMethod.RequestOk(1));
        } else {
            throw unimplemented();
        }
        boolean aboutTopology = method instanceof QueueMethod || method instanceof ExchangeMethod;
        if (log.changes() != changes || (aboutTopology && log.hasUncommittedDefinitions())) {
            afterSync();
        }
    }

    static AmqpException unimplemented() {
        return new AmqpException(ReplyCode.COMMAND_INVALID, "unimplemented method");
    }

    private record Command(Method method, @Nullable Content content) {
        long contentBytes() {
            return content == null ? 0 : content.size();
        }
    }
}
