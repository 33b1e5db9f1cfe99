package io.turnout.broker.internal.conversion;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sections of a 1.0 message around its body, being put together from what {@link Encoder#value} takes. */
final class Draft {
    final Map<Object, @Nullable Object> annotations = new LinkedHashMap<>();
    final Map<Object, @Nullable Object> applicationProperties = new LinkedHashMap<>();
    Value footer = Value.NULL;

    private final @Nullable Object[] properties = new Object[Field.OF_PROPERTIES.size()];
    private int propertyCount;

    /** Sets a property. Null leaves it as it is. */
    void set(Field field, @Nullable Object value) {
        if (value == null || (value instanceof Value encoded && encoded.isNull())) {
            return;
        }
        properties[field.index()] =
                value instanceof Value || value instanceof Typed ? value : new Typed(field.type(), value);
        propertyCount = Math.max(propertyCount, field.index() + 1);
    }

    boolean has(Field field) {
        return properties[field.index()] != null;
    }

    void writeAhead(Encoder out) {
        if (!annotations.isEmpty()) {
            out.section(Section.MESSAGE_ANNOTATIONS).map(annotations, Type.SYMBOL);
        }
        if (propertyCount > 0) {
            out.section(Section.PROPERTIES).value(Arrays.asList(properties).subList(0, propertyCount));
        }
        if (!applicationProperties.isEmpty()) {
            out.section(Section.APPLICATION_PROPERTIES).map(applicationProperties, Type.STRING);
        }
    }

    void writeFooter(Encoder out) {
        if (!footer.isNull()) {
            out.section(Section.FOOTER).value(footer);
        }
    }

    /** All the sections, with no body between them. */
    byte[] encode() {
        Encoder out = new Encoder(64);
        writeAhead(out);
        writeFooter(out);
        return out.finish();
    }
}
