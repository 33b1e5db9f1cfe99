package io.turnout.broker.internal.conversion;

import io.turnout.internal.mapping.BodyKind;
import io.turnout.internal.mapping.JsonBodies;
import io.turnout.internal.mapping.WireBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes a 1.0 value as JSON, and notes a letter for each type in it, so that {@link ValueFromJson} can undo that. */
final class JsonFromValue {
    /** A decoded value takes a hundred times the byte that it can be sent in, and other clients wait meanwhile. */
    static final int MAX_VALUES = 100_000;

    /** In all headers together. RabbitMQ's Java client drops its connection at a header frame past 128 KiB. */
    private static final int MAX_LETTERS = 110_000;

    /** The letter of a map whose keys are symbols. */
    static final char SYMBOL_MAP = '<';

    /** The letter of a list that is a sequence section. */
    static final char SEQUENCE = '(';

    /** A body, and the letters for the body header unless its kind and its JMS letters say as much. */
    record Json(WireBody body, @Nullable String letters) {}

    private final StringBuilder letters = new StringBuilder();
    private int valuesLeft = MAX_VALUES;
    private long escapesLeft;
    private int containers;
    private boolean fits = true;

    private JsonFromValue(Value value) {
        // A control character takes up to six bytes, so this keeps JSON within a few times the size that was sent.
        escapesLeft = MAX_VALUES + (value.end() - value.at()) / 8L;
    }

    /** Null if JSON cannot hold the value. */
    static @Nullable Json convert(Value value, boolean sequence) {
        return new JsonFromValue(value).json(value, sequence);
    }

    @SuppressWarnings("unchecked") // This class made the tree.
    private @Nullable Json json(Value value, boolean sequence) {
        Object tree = node(value);
        if (!fits || letters.length() > MAX_LETTERS) {
            return null;
        }
        if (sequence) {
            letters.setCharAt(0, SEQUENCE);
        }
        WireBody body;
        if (containers == 1 && tree instanceof NavigableMap) {
            body = JsonBodies.writeMap((NavigableMap<String, @Nullable Object>) tree);
        } else if (containers == 1 && tree instanceof List) {
            body = JsonBodies.writeStream((List<@Nullable Object>) tree);
        } else {
            return nested(tree);
        }
        String implied = (body.kind() == BodyKind.MAP ? Type.MAP.letter() : SEQUENCE) + String.valueOf(body.types());
        if (implied.contentEquals(letters)) {
            return new Json(body, null);
        }
        return implied.length() + letters.length() <= MAX_LETTERS ? new Json(body, letters.toString()) : nested(tree);
    }

    private Json nested(@Nullable Object tree) {
        return new Json(JsonBodies.writeTree(tree), letters.toString());
    }

    private @Nullable Object node(Value value) {
        Type type = value.type();
        if (type == Type.MAP) {
            return map(value);
        }
        letters.append(type.letter());
        return type == Type.LIST || type == Type.ARRAY ? list(value) : scalar(value);
    }

    private @Nullable Object scalar(Value value) {
        fits &= value.isScalar();
        if (fits && value.type().isText()) {
            for (int at = value.from(), end = value.end(); at < end; at++) {
                byte c = value.bytes()[at];
                escapesLeft -= c >= 0 && c < ' ' && c != '\n' && c != '\r' && c != '\t' ? 1 : 0;
            }
            fits = escapesLeft >= 0;
        }
        return fits ? value.scalar() : null;
    }

    private List<@Nullable Object> list(Value list) {
        boolean array = list.type() == Type.ARRAY;
        if (array) {
            Type element = list.elementType();
            fits &= element != null;
            letters.append(element == null ? ' ' : element.letter());
        }
        List<@Nullable Object> items = new ArrayList<>();
        for (Value item : enter(list, list.count())) {
            items.add(array ? scalar(item) : node(item));
        }
        return items;
    }

    /** Letters follow the sorted keys, as those of a JMS map do. */
    private NavigableMap<String, @Nullable Object> map(Value map) {
        Value[] items = enter(map, map.count() / 2);
        Type keyType = items.length == 0 ? Type.STRING : items[0].type();
        letters.append(keyType == Type.SYMBOL ? SYMBOL_MAP : Type.MAP.letter());
        Map<String, Value> sorted = new TreeMap<>();
        for (int i = 0; i < items.length && fits; i += 2) {
            fits = keyType.isText()
                    && items[i].type() == keyType
                    && scalar(items[i]) instanceof String key
                    && sorted.put(key, items[i + 1]) == null;
        }
        NavigableMap<String, @Nullable Object> entries = new TreeMap<>();
        sorted.forEach((key, value) -> entries.put(key, node(value)));
        return entries;
    }

    private Value[] enter(Value container, int values) {
        containers++;
        fits &= values <= valuesLeft;
        valuesLeft -= fits ? values : 0;
        return fits ? container.items() : new Value[0];
    }
}
