package io.turnout.broker.internal.core.session;

import io.turnout.broker.internal.core.access.Permission;
import io.turnout.broker.internal.core.message.Address;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Handling;
import io.turnout.broker.internal.core.queue.QueueArguments;
import io.turnout.broker.internal.core.topology.CopyKeys;
import io.turnout.broker.internal.core.topology.Exchange;
import io.turnout.broker.internal.core.topology.Publication;
import io.turnout.broker.internal.core.topology.Temporaries;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.HeaderNames;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.mapping.ExchangeAddress;
import io.turnout.internal.mapping.JmsHeaders;
import io.turnout.internal.mapping.WireNames;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what a client publishes, and routes it. Nothing is enqueued yet. */
public final class Intake {
    private static final String DELAY_HEADER = "x-delay";
    private static final HeaderNames DIRECTIVES =
            HeaderNames.of(CopyKeys.CC, CopyKeys.BCC, JmsHeaders.DELIVERY_TIME, DELAY_HEADER);
    private static final Pattern LEADING_INTEGER = Pattern.compile("[+-]?\\d+");
    private static final int PERSISTENT = 2;
    private static final int JMS_DEFAULT_PRIORITY = 4;

    /** Whose rules a publisher expects. */
    public enum Manner {
        /** A message for a missing queue is unroutable. */
        AMQP,
        /** A missing queue is made, or refused; priorities apply on any queue; CC and BCC are ordinary properties. */
        JMS
    }

    private final Client client;
    private final Manner manner;

    public Intake(Client client, Manner manner) {
        this.client = client;
        this.manner = manner;
    }

    public Routed accept(String exchangeName, String routingKey, Content content) {
        if (exchangeName.isEmpty() && routingKey.startsWith(WireNames.TOPIC_REPLY_PREFIX)) {
            return accept(
                    WireNames.TOPIC_EXCHANGE, routingKey.substring(WireNames.TOPIC_REPLY_PREFIX.length()), content);
        }
        ExchangeAddress addressed = exchangeName.isEmpty() ? exchangeAddress(routingKey) : null;
        if (addressed != null) {
            return accept(addressed.exchange(), addressed.routingKey(), content);
        }
        Exchange exchange = checkDestination(exchangeName, routingKey);
        checkUserId(content.properties());
        Address address = new Address(exchangeName, routingKey);
        Publication publication = content.properties().hasHeaderMatching(DIRECTIVES)
                ? withDirectives(exchange, address, content)
                : publication(address, content, 0, List.of());
        return new Routed(publication, client.host().routing().route(publication));
    }

    /** A reply to an exchange address arrives as a routing key. A key that only looks like one is a queue's name. */
    private static @Nullable ExchangeAddress exchangeAddress(String routingKey) {
        try {
            return ExchangeAddress.parse(routingKey);
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }

    private Publication withDirectives(@Nullable Exchange exchange, Address address, Content content) {
        MessageProperties properties = content.properties();
        long deliverAt = deliveryTime(exchange, properties);
        if (manner == Manner.JMS) {
            return publication(address, content, deliverAt, List.of());
        }
        List<String> blindKeys = CopyKeys.strict(properties, CopyKeys.BCC);
        List<String> extraKeys = Stream.concat(CopyKeys.strict(properties, CopyKeys.CC).stream(), blindKeys.stream())
                .toList();
        extraKeys.forEach(key -> checkDestination(address.exchange(), key));
        Content visible = properties.hasHeader(CopyKeys.BCC)
                ? content.with(properties.toBuilder().removeHeader(CopyKeys.BCC).build())
                : content;
        return publication(
                new Address(address.exchange(), address.routingKey(), blindKeys), visible, deliverAt, extraKeys);
    }

    private long deliveryTime(@Nullable Exchange exchange, MessageProperties properties) {
        if (exchange != null && exchange.delays() && properties.header(DELAY_HEADER) instanceof Number delay) {
            return now() + Math.min(delay.longValue(), QueueArguments.MAX_TTL_MILLIS);
        }
        return properties.header(JmsHeaders.DELIVERY_TIME) instanceof Number time ? time.longValue() : 0;
    }

    private Publication publication(Address address, Content content, long deliverAt, List<String> extraKeys) {
        MessageProperties properties = content.properties();
        int priority = properties.priority();
        int rank = manner == Manner.JMS
                ? Handling.JMS_RANK + (priority < 0 ? JMS_DEFAULT_PRIORITY : priority)
                : Math.max(priority, 0);
        boolean persistent = properties.deliveryMode() == PERSISTENT;
        Handling handling =
                new Handling(persistent, rank, now(), expiry(properties), deliverAt > now() ? deliverAt : 0);
        return new Publication(address, content, handling, extraKeys, client.owner(), client.clientId());
    }

    private @Nullable Exchange checkDestination(String exchangeName, String routingKey) {
        if (exchangeName.isEmpty()) {
            client.rights().checkSendTo(routingKey);
            if (manner == Manner.JMS) {
                JmsQueues.resolve(client, routingKey);
            }
            return null;
        }
        if (!Temporaries.isTopic(exchangeName, routingKey)) {
            client.rights().checkExchange(Permission.WRITE, exchangeName);
        } else if (manner == Manner.JMS) {
            client.host().temporaries().checkTopicExists(routingKey);
        }
        Exchange exchange = client.host().exchanges().get(exchangeName);
        if (exchange.declaration().internal()) {
            throw new AmqpException(
                    ReplyCode.ACCESS_REFUSED,
                    "cannot publish to internal " + client.host().exchanges().describe(exchangeName));
        }
        if (exchange.routesByTopic()) {
            client.rights().checkTopic(Permission.WRITE, exchangeName, routingKey);
        }
        return exchange;
    }

    private void checkUserId(MessageProperties properties) {
        String claimed = properties.userId();
        String actual = client.rights().user();
        if (claimed != null && !claimed.equals(actual) && !client.rights().mayImpersonate()) {
            throw new AmqpException(
                    ReplyCode.PRECONDITION_FAILED,
                    "user_id property set to '" + claimed + "' but authenticated user was '" + actual + "'");
        }
    }

    private long expiry(MessageProperties properties) {
        String text = properties.expiration();
        if (text == null) {
            return 0;
        }
        long ttl;
        try {
            ttl = Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw invalidExpiration(text, whyNotALong(text));
        }
        if (ttl < 0) {
            throw invalidExpiration(text, "{value_negative," + ttl + "}");
        }
        if (ttl <= QueueArguments.MAX_TTL_MILLIS) {
            return now() + ttl;
        }
        if (manner == Manner.JMS) {
            return 0;
        }
        throw invalidExpiration(text, "{value_too_large," + ttl + "}");
    }

    private static String whyNotALong(String text) {
        Matcher number = LEADING_INTEGER.matcher(text);
        if (!number.lookingAt()) {
            return "no_integer";
        }
        String rest = text.substring(number.end());
        return rest.isEmpty() ? "{value_too_large," + text + "}" : "{leftover_string,\"" + rest + "\"}";
    }

    private long now() {
        return client.kernel().timers().now();
    }

    private static AmqpException invalidExpiration(String text, String why) {
        return new AmqpException(ReplyCode.PRECONDITION_FAILED, "invalid expiration '" + text + "': " + why);
    }
}
