package io.turnout.jms.internal.message;

import io.turnout.internal.amqp.LongBytes;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.JmsFields;
import io.turnout.internal.mapping.JmsHeaders;
import io.turnout.jms.internal.destination.DestinationNames;
import io.turnout.jms.internal.destination.TurnoutDestination;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a JMS message of any provider its wire form. A header is written only if nothing else implies its value. */
public final class MessageEncoder {
    private MessageEncoder() {}

    /** Encodes a message whose JMS headers the producer has already set. */
    public static WireMessage encode(Message message, TurnoutDestination to, @Nullable String userId)
            throws JMSException {
        Map<String, @Nullable Object> properties =
                message instanceof TurnoutMessage ours ? ours.propertiesToSend() : ForeignMessages.properties(message);
        String contentType = Conversions.toText(properties.get(JmsFields.CONTENT_TYPE));
        WireBody body = message instanceof TurnoutMessage ours
                ? ours.wireBody(contentType)
                : ForeignMessages.body(message, contentType);
        try {
            MessageProperties.Builder out = MessageProperties.builder()
                    .deliveryMode(message.getJMSDeliveryMode())
                    .priority(message.getJMSPriority())
                    .contentEncoding(Conversions.toText(properties.get(JmsFields.CONTENT_ENCODING)))
                    .userId(userId);
            writeProperties(out, properties);
            writeKind(out, body, contentType == null ? body.kind().contentType() : contentType);
            writeTimes(out, message);
            out.messageId(shortOrHeader(out, message.getJMSMessageID(), JmsHeaders.MESSAGE_ID));
            out.correlationId(shortOrHeader(out, message.getJMSCorrelationID(), JmsHeaders.CORRELATION_ID));
            out.type(shortOrHeader(out, message.getJMSType(), JmsHeaders.TYPE));
            writeDestinations(out, to, message.getJMSReplyTo());
            return new WireMessage(out.build(), body.bytes());
        } catch (IllegalArgumentException e) {
            throw Conversions.formatError("Cannot send the message to " + to + ": " + e.getMessage(), e);
        }
    }

    private static void writeProperties(MessageProperties.Builder out, Map<String, @Nullable Object> properties) {
        for (Map.Entry<String, @Nullable Object> property : properties.entrySet()) {
            String name = property.getKey();
            if (JmsFields.isApplicationHeader(name, null) || JmsHeaders.isScheduling(name)) {
                out.appendHeader(name, property.getValue());
            }
        }
    }

    private static void writeKind(MessageProperties.Builder out, WireBody body, @Nullable String contentType) {
        out.contentType(contentType);
        if (BodyKind.of(null, contentType) != body.kind()) {
            out.appendHeader(JmsHeaders.KIND, body.kind().wireName());
        }
        if (body.types() != null) {
            out.appendHeader(JmsHeaders.TYPES, body.types());
        }
    }

    private static void writeTimes(MessageProperties.Builder out, Message message) throws JMSException {
        long timestamp = message.getJMSTimestamp();
        if (timestamp != 0) {
            out.timestamp(Math.floorDiv(timestamp, 1000L)).appendHeader(JmsHeaders.TIMESTAMP, timestamp);
        }
        long sentAt = timestamp != 0 ? timestamp : System.currentTimeMillis();
        long expiration = message.getJMSExpiration();
        if (expiration != 0) {
            long timeToLive = expiration > sentAt ? expiration - sentAt : 0;
            out.expiration(Long.toString(timeToLive)).appendHeader(JmsHeaders.EXPIRATION, expiration);
        }
        long deliveryTime = message.getJMSDeliveryTime();
        if (deliveryTime > sentAt) {
            out.header(JmsHeaders.DELIVERY_TIME, deliveryTime);
        }
    }

    /** Returns the value if a basic property can hold it, and otherwise writes it as the header. */
    private static @Nullable String shortOrHeader(
            MessageProperties.Builder out, @Nullable String value, String header) {
        if (value == null || WireText.fitsShortString(value)) {
            return value;
        }
        out.header(header, new LongBytes(WireText.encode(value)));
        return null;
    }

    private static void writeDestinations(
            MessageProperties.Builder out, TurnoutDestination to, @Nullable Destination replyTo) throws JMSException {
        if (to.isExchangeAddress()) {
            out.appendHeader(JmsHeaders.DESTINATION, DestinationNames.qualified(to));
        }
        if (replyTo == null) {
            return;
        }
        TurnoutDestination reply = TurnoutDestination.of(replyTo);
        String key = DestinationNames.replyKey(reply);
        boolean fits = WireText.fitsShortString(key);
        out.replyTo(fits ? key : null);
        if (!fits || (reply.isExchangeAddress() && reply.isTopic())) {
            out.appendHeader(JmsHeaders.REPLY_TO, DestinationNames.qualified(reply));
        }
    }
}
