package io.turnout.jms.internal.message;

import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.mapping.ExchangeAddress;
import io.turnout.internal.mapping.JmsFields;
import io.turnout.internal.mapping.JmsHeaders;
import io.turnout.internal.mapping.WireDestination;
import io.turnout.jms.internal.destination.DestinationNames;
import io.turnout.jms.internal.destination.TemporaryOwner;
import io.turnout.jms.internal.destination.TurnoutDestination;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a message was delivered. Its JMS headers and properties are read from here when the application asks. */
record Arrival(
        MessageProperties wire,
        String exchange,
        String routingKey,
        TurnoutDestination source,
        int deliveryCount,
        TemporaryOwner owner) {
    /** Headers that told the broker where to route, or where it had. They would be false on a message sent again. */
    private static final Set<String> ROUTING_HEADERS = Set.of("CC", "BCC", JmsHeaders.DEATHS);

    TurnoutDestination destination() {
        TurnoutDestination stated =
                DestinationNames.fromWire(WireDestination.ofQualified(wire.header(JmsHeaders.DESTINATION)), owner);
        if (stated != null) {
            return stated;
        }
        ExchangeAddress first = JmsFields.firstRoute(wire);
        return first != null ? routed(first.exchange(), first.routingKey()) : routed(exchange, routingKey);
    }

    private TurnoutDestination routed(String toExchange, String key) {
        TurnoutDestination routed =
                DestinationNames.fromWire(WireDestination.ofRoute(toExchange, key, source.isTopic()), owner);
        return routed != null ? routed : source;
    }

    @Nullable
    TurnoutDestination replyTo() {
        return DestinationNames.fromWire(WireDestination.replyTo(wire), owner);
    }

    @Nullable
    Object property(String name) {
        return name.equals(JmsFields.DELIVERY_COUNT) ? Integer.valueOf(deliveryCount) : JmsFields.property(wire, name);
    }

    boolean hasProperty(String name) {
        return property(name) != null || (wire.hasHeader(name) && isProperty(name, wire.header(name)));
    }

    /** A content type that goes without saying for the body is left out, so that copying the properties is harmless. */
    List<String> propertyNames(@Nullable String usualContentType) {
        List<String> names = new ArrayList<>();
        wire.headers().forEach((name, value) -> {
            if (isProperty(name, value)) {
                names.add(name);
            }
        });
        for (String name : List.of(JmsFields.DELIVERY_COUNT, JmsFields.USER_ID, JmsFields.CONTENT_ENCODING)) {
            if (property(name) != null) {
                names.add(name);
            }
        }
        String contentType = wire.contentType();
        if (contentType != null && !contentType.equals(usualContentType)) {
            names.add(JmsFields.CONTENT_TYPE);
        }
        return names;
    }

    /** What the message takes along when it is sent again: its properties, and the headers that JMS cannot show. */
    Map<String, @Nullable Object> forwardedProperties() {
        Map<String, @Nullable Object> forwarded = new LinkedHashMap<>();
        wire.headers().forEach((name, value) -> {
            boolean routing = value instanceof List && ROUTING_HEADERS.contains(name);
            if (!routing && JmsFields.isApplicationHeader(name, value)) {
                forwarded.put(name, value);
            }
        });
        forwarded.put(JmsFields.CONTENT_TYPE, wire.contentType());
        forwarded.put(JmsFields.CONTENT_ENCODING, wire.contentEncoding());
        return forwarded;
    }

    private static boolean isProperty(String name, @Nullable Object header) {
        return JmsFields.isApplicationHeader(name, header)
                && !JmsHeaders.isCarried(name)
                && (header == null || JmsFields.propertyValue(header) != null);
    }
}
