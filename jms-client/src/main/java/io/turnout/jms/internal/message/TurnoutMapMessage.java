package io.turnout.jms.internal.message;

import io.turnout.internal.mapping.BodyKind;
import io.turnout.internal.mapping.JsonBodies;
import io.turnout.internal.mapping.WireBody;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A message whose body is a set of named, typed values. */
public final class TurnoutMapMessage extends TurnoutMessage implements MapMessage {
    private final NavigableMap<String, @Nullable Object> entries;

    public TurnoutMapMessage() {
        this(new TreeMap<>());
    }

    TurnoutMapMessage(NavigableMap<String, @Nullable Object> entries) {
        this.entries = entries;
    }

    @Override
    public boolean getBoolean(String name) throws JMSException {
        return Conversions.toBoolean(entry(name));
    }

    @Override
    public byte getByte(String name) throws JMSException {
        return Conversions.toByte(entry(name));
    }

    @Override
    public short getShort(String name) throws JMSException {
        return Conversions.toShort(entry(name));
    }

    @Override
    public char getChar(String name) throws JMSException {
        return Conversions.toChar(entry(name));
    }

    @Override
    public int getInt(String name) throws JMSException {
        return Conversions.toInt(entry(name));
    }

    @Override
    public long getLong(String name) throws JMSException {
        return Conversions.toLong(entry(name));
    }

    @Override
    public float getFloat(String name) throws JMSException {
        return Conversions.toFloat(entry(name));
    }

    @Override
    public double getDouble(String name) throws JMSException {
        return Conversions.toDouble(entry(name));
    }

    @Override
    public @Nullable String getString(String name) throws JMSException {
        return Conversions.toText(entry(name));
    }

    @Override
    public byte @Nullable [] getBytes(String name) throws JMSException {
        return Conversions.toBytes(getObject(name));
    }

    @Override
    public @Nullable Object getObject(String name) {
        return Conversions.copy(entry(name));
    }

    @Override
    public Enumeration<String> getMapNames() {
        return Collections.enumeration(List.copyOf(entries.keySet()));
    }

    @Override
    public boolean itemExists(@Nullable String name) {
        return name != null && entries.containsKey(name);
    }

    @Override
    public void setBoolean(String name, boolean value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setByte(String name, byte value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setShort(String name, short value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setChar(String name, char value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setInt(String name, int value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setLong(String name, long value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setFloat(String name, float value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setDouble(String name, double value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setString(String name, @Nullable String value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setBytes(String name, byte @Nullable [] value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setBytes(String name, byte[] value, int offset, int length) throws JMSException {
        checkSettable(name);
        entries.put(name, Conversions.slice(value, offset, length));
    }

    @Override
    public void setObject(String name, @Nullable Object value) throws JMSException {
        checkSettable(name);
        entries.put(name, Conversions.bodyValue(value));
    }

    @Override
    public void clearBody() {
        super.clearBody();
        entries.clear();
    }

    @Override
    @Nullable
    Object body() {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        entries.forEach((name, value) -> copy.put(name, Conversions.copy(value)));
        return copy.isEmpty() ? null : copy;
    }

    @Override
    BodyKind kind() {
        return BodyKind.MAP;
    }

    @Override
    WireBody wireBody(@Nullable String contentType) {
        return JsonBodies.writeMap(entries);
    }

    private @Nullable Object entry(@Nullable String name) {
        return name == null ? null : entries.get(name);
    }

    private void checkSettable(@Nullable String name) throws JMSException {
        if (name == null || name.isEmpty()) {
            throw new IllegalArgumentException("A map entry needs a name, but it is null or empty");
        }
        checkWritable();
    }
}
