package io.turnout.internal.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing byte array, for wire forms that end up as arrays and so need no reference-counted buffer. */
final class ByteSink {
    private byte[] bytes;
    private int size;

    ByteSink(int capacity) {
        bytes = new byte[capacity];
    }

    /** The backing array, valid up to {@link #size()} and until the next write. */
    byte[] array() {
        return bytes;
    }

    int size() {
        return size;
    }

    void octet(int value) {
        int at = claim(1);
        bytes[at] = (byte) value;
    }

    void int16(int value) {
        octet(value >> 8);
        octet(value);
    }

    void int32(int value) {
        int at = claim(Integer.BYTES);
        BigEndian.putInt32(bytes, at, value);
    }

    void int64(long value) {
        int at = claim(Long.BYTES);
        BigEndian.putInt64(bytes, at, value);
    }

    void bytes(byte[] source) {
        bytes(source, 0, source.length);
    }

    void bytes(byte[] source, int offset, int length) {
        int at = claim(length);
        System.arraycopy(source, offset, bytes, at, length);
    }

    void shortString(String text) {
        int lengthAt = claim(1);
        if (!ascii(text)) {
            bytes(WireText.encode(text));
        }
        bytes[lengthAt] = (byte) WireText.checkShort(size - lengthAt - 1, text);
    }

    void longString(String text) {
        int lengthAt = beginSized();
        if (!ascii(text)) {
            bytes(text.getBytes(UTF_8));
        }
        endSized(lengthAt);
    }

    /** Leaves room for a 32-bit length, which {@link #endSized} fills in. */
    int beginSized() {
        return claim(Integer.BYTES);
    }

    void endSized(int lengthAt) {
        BigEndian.putInt32(bytes, lengthAt, size - lengthAt - Integer.BYTES);
    }

    void remove(int from, int to) {
        System.arraycopy(bytes, to, bytes, from, size - to);
        size -= to - from;
    }

    /** What was written. The sink is not used afterwards, since the result may be its own array. */
    byte[] finish() {
        return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
    }

    /** Writes the text if it is all ASCII, and otherwise nothing. */
    private boolean ascii(String text) {
        int length = text.length();
        int at = claim(length);
        byte[] target = bytes;
        int bits = 0;
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            bits |= c;
            target[at + i] = (byte) c;
        }
        if (bits >= 0x80) {
            size = at;
        }
        return bits < 0x80;
    }

    private int claim(int length) {
        int at = size;
        if (length > bytes.length - at) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(at, length), bytes.length * 2));
        }
        size += length;
        return at;
    }
}
