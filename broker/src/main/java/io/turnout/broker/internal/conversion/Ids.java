package io.turnout.broker.internal.conversion;

import io.turnout.internal.amqp.WireText;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Message and correlation IDs. A typed 1.0 ID is spelled on 0-9-1 as Qpid JMS shows it. An ID that a responder copies
 * is all that comes back, so each spelling must tell its type by itself.
 */
final class Ids {
    private static final String ANY = "ID:AMQP_";
    private static final String UUID_PREFIX = ANY + "UUID:";
    private static final String ULONG_PREFIX = ANY + "ULONG:";
    private static final String BINARY_PREFIX = ANY + "BINARY:";

    /** Goes before a string that would be taken for a typed ID. */
    private static final String STRING_PREFIX = ANY + "STRING:";

    /** Spells a 0-9-1 ID that is not UTF-8 on 1.0. As a binary it would come back under {@link #BINARY_PREFIX}. */
    private static final String RAW_PREFIX = ANY + "RAW:";

    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private Ids() {}

    static @Nullable String toAmqp091(Value id) {
        return switch (id.type()) {
            case NULL -> null;
            case UUID -> spell(Type.UUID, id.uuid());
            case ULONG -> spell(Type.ULONG, id.integer());
            case BINARY -> spell(Type.BINARY, id.binary());
            default -> spellString(id.text());
        };
    }

    static @Nullable Object toAmqp10(@Nullable String id) {
        if (id == null) {
            return null;
        }
        if (!Encoder.isString(id)) {
            return RAW_PREFIX + HEX.formatHex(WireText.encode(id));
        }
        if (id.startsWith(STRING_PREFIX)) {
            return looksTyped(id) ? id.substring(STRING_PREFIX.length()) : id;
        }
        Typed typed = parse(id);
        return typed != null ? typed : id;
    }

    private static String spellString(String id) {
        if (!id.startsWith(ANY)) {
            return id;
        }
        if (id.startsWith(RAW_PREFIX)) {
            try {
                String raw = WireText.decode(HEX.parseHex(id, RAW_PREFIX.length(), id.length()));
                return id.equals(toAmqp10(raw)) ? raw : id;
            } catch (IllegalArgumentException notHex) {
                return id;
            }
        }
        return looksTyped(id) ? STRING_PREFIX + id : id;
    }

    private static boolean looksTyped(String id) {
        int at = 0;
        while (id.startsWith(STRING_PREFIX, at)) {
            at += STRING_PREFIX.length();
        }
        return parse(id.substring(at)) != null;
    }

    /** Null unless the ID is spelled exactly as it would be again. */
    private static @Nullable Typed parse(String id) {
        Typed typed;
        try {
            if (id.startsWith(UUID_PREFIX)) {
                typed = new Typed(Type.UUID, UUID.fromString(id.substring(UUID_PREFIX.length())));
            } else if (id.startsWith(ULONG_PREFIX)) {
                typed = new Typed(Type.ULONG, Long.parseUnsignedLong(id.substring(ULONG_PREFIX.length())));
            } else if (id.startsWith(BINARY_PREFIX)) {
                typed = new Typed(Type.BINARY, HEX.parseHex(id.substring(BINARY_PREFIX.length())));
            } else {
                return null;
            }
        } catch (IllegalArgumentException misspelled) {
            return null;
        }
        return spell(typed.type(), typed.value()).equals(id) ? typed : null;
    }

    private static String spell(Type type, Object value) {
        return switch (type) {
            case UUID -> UUID_PREFIX + value;
            case ULONG -> ULONG_PREFIX + Long.toUnsignedString((Long) value);
            default -> BINARY_PREFIX + HEX.formatHex((byte[]) value);
        };
    }
}
