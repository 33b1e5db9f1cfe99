package io.turnout.jms.internal.message;

import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.JmsFields;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.Message;
import org.jspecify.annotations.Nullable;

/** The JMS header fields. Those of a received message are read from its wire bytes until they are set. */
abstract class HeaderFields implements Message {
    private static final int MESSAGE_ID = 1;
    private static final int TIMESTAMP = 1 << 1;
    private static final int CORRELATION_ID = 1 << 2;
    private static final int REPLY_TO = 1 << 3;
    private static final int DESTINATION = 1 << 4;
    private static final int DELIVERY_MODE = 1 << 5;
    private static final int TYPE = 1 << 6;
    private static final int EXPIRATION = 1 << 7;
    private static final int DELIVERY_TIME = 1 << 8;
    private static final int PRIORITY = 1 << 9;

    private @Nullable Arrival arrival;
    private int fieldsSet;
    private @Nullable String messageId;
    private long timestamp;
    private @Nullable String correlationId;
    private @Nullable Destination replyTo;
    private @Nullable Destination destination;
    private int deliveryMode = DEFAULT_DELIVERY_MODE;
    private boolean redelivered;
    private @Nullable String type;
    private long expiration;
    private long deliveryTime;
    private int priority = DEFAULT_PRIORITY;

    /** Makes this a received message. */
    void arrived(Arrival how) {
        arrival = how;
    }

    private boolean isUnset(int field) {
        return (fieldsSet & field) == 0;
    }

    private static int modeOf(Arrival arrival) {
        return JmsFields.isPersistent(arrival.wire()) ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT;
    }

    @Override
    public @Nullable String getJMSMessageID() {
        return arrival != null && isUnset(MESSAGE_ID) ? JmsFields.messageId(arrival.wire()) : messageId;
    }

    @Override
    public void setJMSMessageID(@Nullable String value) {
        messageId = value;
        fieldsSet |= MESSAGE_ID;
    }

    @Override
    public long getJMSTimestamp() {
        return arrival != null && isUnset(TIMESTAMP) ? JmsFields.timestamp(arrival.wire()) : timestamp;
    }

    @Override
    public void setJMSTimestamp(long value) {
        timestamp = value;
        fieldsSet |= TIMESTAMP;
    }

    @Override
    public @Nullable String getJMSCorrelationID() {
        return arrival != null && isUnset(CORRELATION_ID) ? JmsFields.correlationId(arrival.wire()) : correlationId;
    }

    @Override
    public void setJMSCorrelationID(@Nullable String value) {
        correlationId = value;
        fieldsSet |= CORRELATION_ID;
    }

    @Override
    public @Nullable Destination getJMSReplyTo() {
        return arrival != null && isUnset(REPLY_TO) ? arrival.replyTo() : replyTo;
    }

    @Override
    public void setJMSReplyTo(@Nullable Destination value) {
        replyTo = value;
        fieldsSet |= REPLY_TO;
    }

    @Override
    public @Nullable Destination getJMSDestination() {
        return arrival != null && isUnset(DESTINATION) ? arrival.destination() : destination;
    }

    @Override
    public void setJMSDestination(@Nullable Destination value) {
        destination = value;
        fieldsSet |= DESTINATION;
    }

    @Override
    public int getJMSDeliveryMode() {
        return arrival != null && isUnset(DELIVERY_MODE) ? modeOf(arrival) : deliveryMode;
    }

    @Override
    public void setJMSDeliveryMode(int value) {
        deliveryMode = value;
        fieldsSet |= DELIVERY_MODE;
    }

    @Override
    public @Nullable String getJMSType() {
        return arrival != null && isUnset(TYPE) ? JmsFields.type(arrival.wire()) : type;
    }

    @Override
    public void setJMSType(@Nullable String value) {
        type = value;
        fieldsSet |= TYPE;
    }

    @Override
    public long getJMSExpiration() {
        return arrival != null && isUnset(EXPIRATION) ? JmsFields.expiration(arrival.wire()) : expiration;
    }

    @Override
    public void setJMSExpiration(long value) {
        expiration = value;
        fieldsSet |= EXPIRATION;
    }

    @Override
    public long getJMSDeliveryTime() {
        return arrival != null && isUnset(DELIVERY_TIME) ? JmsFields.deliveryTime(arrival.wire()) : deliveryTime;
    }

    @Override
    public void setJMSDeliveryTime(long value) {
        deliveryTime = value;
        fieldsSet |= DELIVERY_TIME;
    }

    @Override
    public int getJMSPriority() {
        return arrival != null && isUnset(PRIORITY) ? JmsFields.priority(arrival.wire()) : priority;
    }

    @Override
    public void setJMSPriority(int value) {
        priority = value;
        fieldsSet |= PRIORITY;
    }

    @Override
    public byte @Nullable [] getJMSCorrelationIDAsBytes() {
        String id = getJMSCorrelationID();
        return id == null ? null : WireText.encode(id);
    }

    @Override
    public void setJMSCorrelationIDAsBytes(byte @Nullable [] value) {
        setJMSCorrelationID(value == null ? null : WireText.decode(value));
    }

    @Override
    public boolean getJMSRedelivered() {
        return redelivered;
    }

    @Override
    public void setJMSRedelivered(boolean value) {
        redelivered = value;
    }
}
