package io.turnout.jms.internal.message;

import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.mapping.BodyKind;
import io.turnout.internal.mapping.ContentTypes;
import io.turnout.internal.mapping.JmsFields;
import io.turnout.internal.mapping.JmsHeaders;
import io.turnout.internal.mapping.JsonBodies;
import io.turnout.jms.internal.destination.TemporaryOwner;
import io.turnout.jms.internal.destination.TurnoutDestination;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Makes a read-only JMS message of whatever was published. Headers and properties are decoded when they are read. */
public final class MessageDecoder {
    private final ClassAllowList allowList;
    private final TemporaryOwner owner;

    public MessageDecoder(ClassAllowList allowList, TemporaryOwner owner) {
        this.allowList = allowList;
        this.owner = owner;
    }

    /** The body is shared and never changed, so the same delivery can be decoded again. */
    public TurnoutMessage decode(
            String exchange,
            String routingKey,
            MessageProperties properties,
            byte[] body,
            TurnoutDestination source,
            int deliveryCount,
            boolean redelivered) {
        TurnoutMessage message = ofItsKind(properties, body);
        if (message == null) {
            message = new TurnoutBytesMessage(body);
        }
        message.arrived(new Arrival(properties, exchange, routingKey, source, deliveryCount, owner));
        message.setJMSRedelivered(redelivered);
        return message;
    }

    /** Null if the body is plain bytes, or does not fit its kind. */
    private @Nullable TurnoutMessage ofItsKind(MessageProperties properties, byte[] body) {
        String contentType = properties.contentType();
        BodyKind kind = BodyKind.of(properties.header(JmsHeaders.KIND), contentType);
        return switch (kind) {
            case BYTES -> null;
            case TEXT -> {
                String text = ContentTypes.decode(body, contentType);
                yield text == null ? null : new TurnoutTextMessage(text);
            }
            case MAP -> {
                NavigableMap<String, @Nullable Object> entries =
                        JsonBodies.readMap(body, JmsFields.types(properties), Integer.MAX_VALUE);
                yield entries == null ? null : new TurnoutMapMessage(entries);
            }
            case STREAM -> {
                List<@Nullable Object> fields =
                        JsonBodies.readStream(body, JmsFields.types(properties), Integer.MAX_VALUE);
                yield fields == null ? null : new TurnoutStreamMessage(fields);
            }
            case OBJECT -> ContentTypes.isJavaStream(body) ? new TurnoutObjectMessage(allowList, body) : null;
            case MESSAGE -> body.length == 0 ? new TurnoutMessage() : null;
            case NULL_TEXT -> body.length == 0 ? new TurnoutTextMessage() : null;
            case NULL_OBJECT -> body.length == 0 ? new TurnoutObjectMessage(allowList) : null;
        };
    }
}
