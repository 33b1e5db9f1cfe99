package io.turnout.broker.internal.conversion;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types of AMQP 1.0, each with its letter in the body header and its format codes, the widest first. */
enum Type {
    NULL('n', 0x40),
    BOOLEAN('z', 0x56, 0x41, 0x42),
    BYTE('b', 0x51),
    SHORT('s', 0x61),
    INT('i', 0x71, 0x54),
    LONG('l', 0x81, 0x55),
    UBYTE('B', 0x50),
    USHORT('S', 0x60),
    UINT('I', 0x70, 0x52, 0x43),
    ULONG('L', 0x80, 0x53, 0x44),
    FLOAT('f', 0x72),
    DOUBLE('d', 0x82),
    DECIMAL('D', 0x94, 0x84, 0x74),
    CHAR('c', 0x73),
    TIMESTAMP('T', 0x83),
    UUID('u', 0x98),
    BINARY('x', 0xb0, 0xa0),
    STRING('t', 0xb1, 0xa1),
    SYMBOL('y', 0xb3, 0xa3),
    LIST('[', 0xd0, 0xc0, 0x45),
    MAP('{', 0xd1, 0xc1),
    ARRAY('a', 0xf0, 0xe0),
    DESCRIBED('@', 0x00);

    /** Codes from here up are followed by a size. */
    static final int FIRST_SIZED_CODE = 0xa0;

    private static final @Nullable Type[] BY_CODE = new Type[256];
    private static final @Nullable Type[] BY_LETTER = new Type[128];
    private static final int[] WIDTHS = {0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 1, 4, 1, 4, 1, 4};

    static {
        for (Type type : values()) {
            BY_LETTER[type.letter] = type;
            for (int code : type.codes) {
                BY_CODE[code] = type;
            }
        }
    }

    private final char letter;

    @SuppressWarnings("ImmutableEnumChecker") // It is never changed or handed out.
    private final int[] codes;

    Type(char letter, int... codes) {
        this.letter = letter;
        this.codes = codes;
    }

    static @Nullable Type ofCode(int code) {
        return BY_CODE[code];
    }

    static @Nullable Type ofLetter(char letter) {
        return letter < BY_LETTER.length ? BY_LETTER[letter] : null;
    }

    /** The bytes of a fixed-width value with this code, or those of the size of any other. */
    static int width(int code) {
        return WIDTHS[code >> 4];
    }

    char letter() {
        return letter;
    }

    int widestCode() {
        return codes[0];
    }

    boolean isInteger() {
        return compareTo(BYTE) >= 0 && compareTo(ULONG) <= 0;
    }

    /** Whether a value is one number, text or the like, which both JSON and a header can hold. */
    boolean isScalar() {
        return compareTo(LIST) < 0 && this != DECIMAL;
    }

    /** Whether a JMS stream can hold a value. */
    boolean isJms() {
        return switch (this) {
            case NULL, BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, CHAR, BINARY, STRING -> true;
            default -> false;
        };
    }

    boolean isText() {
        return this == STRING || this == SYMBOL;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
