package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.core.session.Declarations;
import io.turnout.broker.internal.core.topology.ExchangeDeclaration;
import io.turnout.internal.amqp.ExchangeMethod;

/** The methods of the exchange class. */
final class ExchangeCommands {
    private final Channel channel;
    private final Declarations declarations;

    ExchangeCommands(Channel channel) {
        this.channel = channel;
        this.declarations = new Declarations(channel.client());
    }

    void handle(ExchangeMethod method) {
        if (method instanceof ExchangeMethod.Declare declare) {
            declare(declare);
            channel.reply(declare.noWait(), new ExchangeMethod.DeclareOk());
        } else if (method instanceof ExchangeMethod.Delete delete) {
            declarations.deleteExchange(delete.exchange(), delete.ifUnused());
            channel.reply(delete.noWait(), new ExchangeMethod.DeleteOk());
        } else if (method instanceof ExchangeMethod.Bind bind) {
            declarations.bind(new Declarations.Route(
                    bind.source(), bind.destination(), false, bind.routingKey(), bind.arguments()));
            channel.reply(bind.noWait(), new ExchangeMethod.BindOk());
        } else if (method instanceof ExchangeMethod.Unbind unbind) {
            declarations.unbind(new Declarations.Route(
                    unbind.source(), unbind.destination(), false, unbind.routingKey(), unbind.arguments()));
            channel.reply(unbind.noWait(), new ExchangeMethod.UnbindOk());
        } else {
            throw Channel.unimplemented();
        }
    }

    private void declare(ExchangeMethod.Declare declare) {
        String name = Declarations.notDefault(declare.exchange());
        if (declare.passive()) {
            channel.client().host().exchanges().get(name);
        } else {
            declarations.declareExchange(new ExchangeDeclaration(
                    name,
                    declare.type(),
                    declare.durable(),
                    declare.autoDelete(),
                    declare.internal(),
                    declare.arguments()));
        }
    }
}
