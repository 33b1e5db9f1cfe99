package io.turnout.internal.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * UTF-8 that loses nothing. Peers put arbitrary bytes in short strings, binary correlation IDs above all, so a byte
 * that is not valid UTF-8 is read as the unpaired surrogate U+DC00 plus its value, and written back as that byte.
 */
public final class WireText {
    public static final int SHORT_STRING_MAX_BYTES = 255;

    private static final int ESCAPE_BASE = 0xDC00;
    private static final char REPLACEMENT = 0xFFFD;

    private WireText() {}

    public static String decode(byte[] bytes) {
        return decode(bytes, 0, bytes.length);
    }

    static String decode(byte[] bytes, int offset, int length) {
        String valid = decodeValid(bytes, offset, length);
        if (valid != null) {
            return valid;
        }
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes, offset, length);
        CharBuffer out = CharBuffer.allocate(length);
        while (decoder.decode(in, out, true).isError()) {
            out.put((char) (ESCAPE_BASE + Byte.toUnsignedInt(in.get())));
        }
        return out.flip().toString();
    }

    /** The text, or null if the bytes are not valid UTF-8. */
    public static @Nullable String decodeValid(byte[] bytes, int offset, int length) {
        String text = new String(bytes, offset, length, UTF_8);
        if (text.indexOf(REPLACEMENT) < 0) {
            return text;
        }
        byte[] again = text.getBytes(UTF_8);
        return Arrays.equals(again, 0, again.length, bytes, offset, offset + length) ? text : null;
    }

    public static byte[] encode(String text) {
        int escape = nextEscape(text, 0);
        if (escape == text.length()) {
            return text.getBytes(UTF_8);
        }
        ByteSink out = new ByteSink(text.length());
        int start = 0;
        while (escape < text.length()) {
            out.bytes(text.substring(start, escape).getBytes(UTF_8));
            out.octet(text.charAt(escape) - ESCAPE_BASE);
            start = escape + 1;
            escape = nextEscape(text, start);
        }
        out.bytes(text.substring(start).getBytes(UTF_8));
        return out.finish();
    }

    public static boolean fitsShortString(String text) {
        // No char takes more than three bytes.
        return text.length() <= SHORT_STRING_MAX_BYTES / 3 || length(text) <= SHORT_STRING_MAX_BYTES;
    }

    static int length(String text) {
        return isAscii(text) ? text.length() : encode(text).length;
    }

    static int checkShort(int length, String text) {
        if (length > SHORT_STRING_MAX_BYTES) {
            throw new IllegalArgumentException("An AMQP short string holds at most 255 bytes, but '"
                    + text.substring(0, 40) + "...' has " + length);
        }
        return length;
    }

    public static boolean isAscii(String text) {
        int bits = 0;
        for (int i = 0; i < text.length(); i++) {
            bits |= text.charAt(i);
        }
        return bits < 0x80;
    }

    private static int nextEscape(String text, int from) {
        for (int i = from; i < text.length(); i++) {
            boolean inRange = (text.charAt(i) & 0xFF80) == ESCAPE_BASE + 0x80;
            if (inRange && (i == 0 || !Character.isHighSurrogate(text.charAt(i - 1)))) {
                return i;
            }
        }
        return text.length();
    }
}
