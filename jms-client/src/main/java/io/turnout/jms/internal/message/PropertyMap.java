package io.turnout.jms.internal.message;

import io.turnout.internal.mapping.JmsFields;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Properties that an application has set, on a message or on a JMSProducer, read with the conversions of JMS. */
public final class PropertyMap {
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>(4);

    /**
     * Sets a property to null, a String, or a boxed primitive other than Character.
     *
     * @throws IllegalArgumentException if no property can have that name
     */
    public void set(@Nullable String name, @Nullable Object value) throws MessageFormatException {
        String checked = PropertyNames.check(name);
        values.put(checked, checkValue(checked, value));
    }

    static @Nullable Object checkValue(String name, @Nullable Object value) throws MessageFormatException {
        if (value != null && !JmsFields.isPropertyValue(value)) {
            throw new MessageFormatException(
                    "The property '" + name + "' can be a boolean, a primitive number or a String, but not a "
                            + value.getClass().getName());
        }
        return value;
    }

    public @Nullable Object get(@Nullable String name) {
        return values.get(name);
    }

    public boolean getBoolean(@Nullable String name) throws MessageFormatException {
        return Conversions.toBoolean(get(name));
    }

    public byte getByte(@Nullable String name) throws MessageFormatException {
        return Conversions.toByte(get(name));
    }

    public short getShort(@Nullable String name) throws MessageFormatException {
        return Conversions.toShort(get(name));
    }

    public int getInt(@Nullable String name) throws MessageFormatException {
        return Conversions.toInt(get(name));
    }

    public long getLong(@Nullable String name) throws MessageFormatException {
        return Conversions.toLong(get(name));
    }

    public float getFloat(@Nullable String name) throws MessageFormatException {
        return Conversions.toFloat(get(name));
    }

    public double getDouble(@Nullable String name) throws MessageFormatException {
        return Conversions.toDouble(get(name));
    }

    public @Nullable String getString(@Nullable String name) throws MessageFormatException {
        return Conversions.toText(get(name));
    }

    public boolean contains(@Nullable String name) {
        return values.containsKey(name);
    }

    /** A view that follows later changes, and allows none. */
    public Set<String> names() {
        return Collections.unmodifiableSet(values.keySet());
    }

    public void clear() {
        values.clear();
    }

    /** Sets each property on a message of any provider. */
    public void copyTo(Message message) throws JMSException {
        for (Map.Entry<String, @Nullable Object> property : values.entrySet()) {
            message.setObjectProperty(property.getKey(), property.getValue());
        }
    }

    Map<String, @Nullable Object> values() {
        return values;
    }
}
