package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.access.Rights;
import io.turnout.broker.internal.core.session.Client;
import io.turnout.broker.internal.core.topology.Exchange;
import io.turnout.broker.internal.core.topology.ExchangeDeclaration;
import io.turnout.broker.internal.core.topology.VirtualHost;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ExchangeMethod;
import io.turnout.internal.amqp.ReplyCode;

/** The methods of the exchange class. */
final class ExchangeCommands {
    private final Channel channel;
    private final Client client;
    private final VirtualHost host;
    private final Rights rights;

    ExchangeCommands(Channel channel) {
        this.channel = channel;
        this.client = channel.client();
        this.host = client.host();
        this.rights = client.rights();
    }

    void handle(ExchangeMethod method) {
        if (method instanceof ExchangeMethod.Declare declare) {
            declare(declare);
            channel.reply(declare.noWait(), new ExchangeMethod.DeclareOk());
        } else if (method instanceof ExchangeMethod.Delete delete) {
            host.exchanges().delete(permitted(client, Permission.CONFIGURE, delete.exchange()), delete.ifUnused());
            channel.reply(delete.noWait(), new ExchangeMethod.DeleteOk());
        } else if (method instanceof ExchangeMethod.Bind bind) {
            String destination = permitted(client, Permission.WRITE, bind.destination());
            Exchange source = host.exchanges().get(bindable(client, bind.source(), bind.routingKey()));
            Exchange target = host.exchanges().get(destination);
            host.bindings().checkRoomFor(source, target, bind.routingKey(), bind.arguments());
            host.bindings().bind(source, target, bind.routingKey(), bind.arguments());
            channel.reply(bind.noWait(), new ExchangeMethod.BindOk());
        } else if (method instanceof ExchangeMethod.Unbind unbind) {
            unbind(unbind);
            channel.reply(unbind.noWait(), new ExchangeMethod.UnbindOk());
        } else {
            throw Channel.unimplemented();
        }
    }

    /** The name of an exchange that the client may bind from with this key. */
    static String bindable(Client client, String given, String routingKey) {
        String name = permitted(client, Permission.READ, given);
        Exchange exchange = client.host().exchanges().find(name);
        if (exchange != null && exchange.routesByTopic()) {
            client.rights().checkTopic(Permission.READ, name, routingKey);
        }
        return name;
    }

    /** RabbitMQ drops line breaks from names, and clients rely on finding the same name again. */
    static String withoutLineBreaks(String name) {
        return name.replace("\n", "").replace("\r", "");
    }

    private static String permitted(Client client, Permission permission, String given) {
        String name = notDefault(given);
        client.rights().checkExchange(permission, name);
        return name;
    }

    private static String notDefault(String given) {
        String name = withoutLineBreaks(given);
        if (name.isEmpty()) {
            throw new AmqpException(ReplyCode.ACCESS_REFUSED, "operation not permitted on the default exchange");
        }
        return name;
    }

    private void declare(ExchangeMethod.Declare declare) {
        if (declare.passive()) {
            host.exchanges().get(notDefault(declare.exchange()));
            return;
        }
        String name = permitted(client, Permission.CONFIGURE, declare.exchange());
        if (declare.arguments().get("alternate-exchange") instanceof String alternate
                && host.exchanges().find(name) == null) {
            rights.checkExchange(Permission.READ, name);
            rights.checkExchange(Permission.WRITE, alternate);
        }
        host.exchanges().checkRoomFor(name);
        host.exchanges()
                .declare(new ExchangeDeclaration(
                        name,
                        declare.type(),
                        declare.durable(),
                        declare.autoDelete(),
                        declare.internal(),
                        declare.arguments()));
    }

    private void unbind(ExchangeMethod.Unbind unbind) {
        Exchange destination = host.exchanges().find(permitted(client, Permission.WRITE, unbind.destination()));
        Exchange source = host.exchanges().find(bindable(client, unbind.source(), unbind.routingKey()));
        if (source != null && destination != null) {
            host.bindings().unbind(source, destination, unbind.routingKey(), unbind.arguments());
        }
    }
}
