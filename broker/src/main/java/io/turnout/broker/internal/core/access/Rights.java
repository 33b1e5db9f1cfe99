package io.turnout.broker.internal.core.access;

import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.mapping.WireNames;

/** One user's permissions in one vhost. Each check refuses with RabbitMQ's words. */
public record Rights(Authorizer authorizer, String user, String vhost) {
    private static final String DEFAULT_EXCHANGE_RESOURCE = "amq.default";

    public boolean mayEnter() {
        return authorizer.mayEnter(user, vhost);
    }

    public boolean mayImpersonate() {
        return authorizer.mayImpersonate(user);
    }

    public void checkQueue(Permission permission, String queue) {
        check(permission, "queue", queue);
    }

    public void checkExchange(Permission permission, String exchange) {
        check(permission, "exchange", exchange.isEmpty() ? DEFAULT_EXCHANGE_RESOURCE : exchange);
    }

    /** Sending needs write on the default exchange or on the queue. A temporary queue's name is its own secret. */
    public void checkSendTo(String queue) {
        if (!authorizer.may(user, vhost, Permission.WRITE, queue)
                && !queue.startsWith(WireNames.TEMPORARY_QUEUE_PREFIX)) {
            checkExchange(Permission.WRITE, "");
        }
    }

    public boolean mayUseTopic(Permission permission, String exchange, String routingKey) {
        return (permission == Permission.WRITE && namesOneTemporaryTopic(exchange, routingKey))
                || authorizer.mayUseTopic(user, vhost, permission, exchange, routingKey);
    }

    public void checkTopic(Permission permission, String exchange, String routingKey) {
        if (!mayUseTopic(permission, exchange, routingKey)) {
            throw refusal(permission, "topic '" + routingKey + "' in exchange '" + exchange + "'");
        }
    }

    /** What a wildcard has let through for one user is for those alone who may read the same topics. */
    public void checkSameTopicsAs(String maker, String exchange) {
        if (!authorizer.readSameTopics(user, maker, vhost, exchange)) {
            throw refusal(Permission.READ, "the wildcard subscription of a user with other topic permissions");
        }
    }

    /** Whoever knows its name may reply to it. On any other exchange it is a key like the rest. */
    private static boolean namesOneTemporaryTopic(String exchange, String key) {
        return key.startsWith(WireNames.TEMPORARY_TOPIC_PREFIX)
                && exchange.equals(WireNames.TOPIC_EXCHANGE)
                && !key.contains("*")
                && !key.contains("#");
    }

    private void check(Permission permission, String kind, String name) {
        if (!authorizer.may(user, vhost, permission, name)) {
            throw refusal(permission, kind + " '" + name + "'");
        }
    }

    private AmqpException refusal(Permission permission, String resource) {
        return new AmqpException(
                ReplyCode.ACCESS_REFUSED,
                permission.label() + " access to " + resource + " in vhost '" + vhost + "' refused for user '" + user
                        + "'");
    }
}
