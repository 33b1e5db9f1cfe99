package io.turnout.jms.internal.context;

import io.turnout.internal.amqp.WireText;
import io.turnout.jms.internal.message.PropertyMap;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The part of a JMSProducer that holds the headers and properties which it sets on each message. */
abstract class ProducerProperties implements JMSProducer {
    private final PropertyMap properties = new PropertyMap();
    private @Nullable String correlationId;
    private byte @Nullable [] correlationBytes;
    private @Nullable String type;
    private @Nullable Destination replyTo;

    final void stamp(Message message) throws JMSException {
        properties.copyTo(message);
        if (correlationId != null) {
            message.setJMSCorrelationID(correlationId);
        }
        if (correlationBytes != null) {
            message.setJMSCorrelationIDAsBytes(correlationBytes);
        }
        if (type != null) {
            message.setJMSType(type);
        }
        if (replyTo != null) {
            message.setJMSReplyTo(replyTo);
        }
    }

    @Override
    public JMSProducer setProperty(String name, @Nullable Object value) {
        Unchecked.run(() -> properties.set(name, value));
        return this;
    }

    @Override
    public JMSProducer setProperty(String name, boolean value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, byte value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, short value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, int value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, long value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, float value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, double value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public JMSProducer setProperty(String name, @Nullable String value) {
        return setProperty(name, (Object) value);
    }

    @Override
    public boolean getBooleanProperty(String name) {
        return Unchecked.get(() -> properties.getBoolean(name));
    }

    @Override
    public byte getByteProperty(String name) {
        return Unchecked.get(() -> properties.getByte(name));
    }

    @Override
    public short getShortProperty(String name) {
        return Unchecked.get(() -> properties.getShort(name));
    }

    @Override
    public int getIntProperty(String name) {
        return Unchecked.get(() -> properties.getInt(name));
    }

    @Override
    public long getLongProperty(String name) {
        return Unchecked.get(() -> properties.getLong(name));
    }

    @Override
    public float getFloatProperty(String name) {
        return Unchecked.get(() -> properties.getFloat(name));
    }

    @Override
    public double getDoubleProperty(String name) {
        return Unchecked.get(() -> properties.getDouble(name));
    }

    @Override
    public @Nullable String getStringProperty(String name) {
        return Unchecked.getNullable(() -> properties.getString(name));
    }

    @Override
    public @Nullable Object getObjectProperty(String name) {
        return properties.get(name);
    }

    @Override
    public JMSProducer clearProperties() {
        properties.clear();
        return this;
    }

    @Override
    public boolean propertyExists(String name) {
        return properties.contains(name);
    }

    @Override
    public Set<String> getPropertyNames() {
        return properties.names();
    }

    @Override
    public JMSProducer setJMSCorrelationID(@Nullable String value) {
        correlationId = value;
        correlationBytes = null;
        return this;
    }

    @Override
    public @Nullable String getJMSCorrelationID() {
        return correlationBytes == null ? correlationId : WireText.decode(correlationBytes);
    }

    @Override
    public JMSProducer setJMSCorrelationIDAsBytes(byte @Nullable [] value) {
        correlationBytes = value == null ? null : value.clone();
        correlationId = null;
        return this;
    }

    @Override
    public byte @Nullable [] getJMSCorrelationIDAsBytes() {
        if (correlationBytes != null) {
            return correlationBytes.clone();
        }
        return correlationId == null ? null : WireText.encode(correlationId);
    }

    @Override
    public JMSProducer setJMSType(@Nullable String value) {
        type = value;
        return this;
    }

    @Override
    public @Nullable String getJMSType() {
        return type;
    }

    @Override
    public JMSProducer setJMSReplyTo(@Nullable Destination value) {
        replyTo = value;
        return this;
    }

    @Override
    public @Nullable Destination getJMSReplyTo() {
        return replyTo;
    }
}
