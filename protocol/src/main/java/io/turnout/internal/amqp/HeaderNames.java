package io.turnout.internal.amqp;

import java.util.Arrays;

/** A small set of header names, compiled so that raw header bytes can be tested against it. */
public final class HeaderNames {
    private final byte[][] names;

    /** Bit n is set if a name's length is n modulo 64, which rules out most headers without a comparison. */
    private final long lengths;

    private HeaderNames(byte[][] names) {
        this.names = names;
        this.lengths = Arrays.stream(names).mapToLong(name -> 1L << name.length).reduce(0, (a, b) -> a | b);
    }

    public static HeaderNames of(String... names) {
        return new HeaderNames(Arrays.stream(names).map(WireText::encode).toArray(byte[][]::new));
    }

    boolean matches(byte[] bytes, int entryAt) {
        int length = BigEndian.octet(bytes, entryAt);
        if ((lengths & (1L << length)) == 0) {
            return false;
        }
        for (byte[] name : names) {
            if (Arrays.equals(name, 0, name.length, bytes, entryAt + 1, entryAt + 1 + length)) {
                return true;
            }
        }
        return false;
    }
}
