package io.turnout.jms.internal.message;

import io.turnout.internal.mapping.BodyKind;
import io.turnout.internal.mapping.JsonBodies;
import io.turnout.internal.mapping.WireBody;
import jakarta.jms.JMSException;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message whose body is a sequence of typed values. A read that fails leaves the position where it was. */
public final class TurnoutStreamMessage extends TurnoutMessage implements StreamMessage {
    private static final int NOT_STARTED = -1;

    private final List<@Nullable Object> fields;
    private int position;

    /** How much of the byte array at the position {@link #readBytes} has handed out. */
    private int bytesRead = NOT_STARTED;

    public TurnoutStreamMessage() {
        this(new ArrayList<>());
    }

    TurnoutStreamMessage(List<@Nullable Object> fields) {
        this.fields = fields;
    }

    @Override
    public boolean readBoolean() throws JMSException {
        return advance(Conversions.toBoolean(next()));
    }

    @Override
    public byte readByte() throws JMSException {
        return advance(Conversions.toByte(next()));
    }

    @Override
    public short readShort() throws JMSException {
        return advance(Conversions.toShort(next()));
    }

    @Override
    public char readChar() throws JMSException {
        return advance(Conversions.toChar(next()));
    }

    @Override
    public int readInt() throws JMSException {
        return advance(Conversions.toInt(next()));
    }

    @Override
    public long readLong() throws JMSException {
        return advance(Conversions.toLong(next()));
    }

    @Override
    public float readFloat() throws JMSException {
        return advance(Conversions.toFloat(next()));
    }

    @Override
    public double readDouble() throws JMSException {
        return advance(Conversions.toDouble(next()));
    }

    @Override
    public @Nullable String readString() throws JMSException {
        String text = Conversions.toText(next());
        position++;
        return text;
    }

    @Override
    public @Nullable Object readObject() throws JMSException {
        Object field = Conversions.copy(next());
        position++;
        return field;
    }

    @Override
    public int readBytes(byte[] value) throws JMSException {
        byte[] field = Conversions.toBytes(current());
        if (field == null || bytesRead == field.length) {
            endField();
            return -1;
        }
        int from = Math.max(bytesRead, 0);
        int count = Math.min(value.length, field.length - from);
        System.arraycopy(field, from, value, 0, count);
        bytesRead = from + count;
        // After a full buffer the caller must ask again, and only then learns that the field has ended.
        if (count < value.length) {
            endField();
        }
        return count;
    }

    @Override
    public void writeBoolean(boolean value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeByte(byte value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeShort(short value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeChar(char value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeInt(int value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeLong(long value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeFloat(float value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeDouble(double value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeString(@Nullable String value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeBytes(byte @Nullable [] value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeBytes(byte[] value, int offset, int length) throws JMSException {
        checkWritable();
        fields.add(Conversions.slice(value, offset, length));
    }

    @Override
    public void writeObject(@Nullable Object value) throws JMSException {
        checkWritable();
        fields.add(Conversions.bodyValue(value));
    }

    @Override
    public void reset() {
        makeBodyReadOnly();
        position = 0;
        bytesRead = NOT_STARTED;
    }

    @Override
    public void clearBody() {
        super.clearBody();
        fields.clear();
    }

    @Override
    @Nullable
    Object body() throws JMSException {
        throw new MessageFormatException("A StreamMessage has no body that getBody can return; read it field by field");
    }

    @Override
    BodyKind kind() {
        return BodyKind.STREAM;
    }

    @Override
    WireBody wireBody(@Nullable String contentType) {
        return JsonBodies.writeStream(fields);
    }

    /** The field for any read but {@link #readBytes}. */
    private @Nullable Object next() throws JMSException {
        if (current() instanceof byte[] field && bytesRead != NOT_STARTED) {
            if (bytesRead < field.length) {
                throw new MessageFormatException("A byte array is partly read; finish it with readBytes first");
            }
            endField();
        }
        return current();
    }

    private @Nullable Object current() throws JMSException {
        checkReadable();
        if (position == fields.size()) {
            throw new MessageEOFException("All " + position + " fields of the stream have been read");
        }
        return fields.get(position);
    }

    private <T> T advance(T value) {
        position++;
        return value;
    }

    private void endField() {
        position++;
        bytesRead = NOT_STARTED;
    }
}
