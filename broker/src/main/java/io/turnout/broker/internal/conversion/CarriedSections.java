package io.turnout.broker.internal.conversion;

import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.FieldTables;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a 0-9-1 message carries of the 1.0 message that it once was. Any publisher can write it, so it is checked. */
record CarriedSections(Layout layout, Map<Object, Value> annotations, Map<Object, Value> applicationProperties) {
    private static final CarriedSections NONE = of(Layout.checked(new byte[0], 1));

    /** Takes the header if it holds sections. */
    static CarriedSections take(Map<String, @Nullable Object> headers, String name) {
        Layout layout = Layout.carriedIn(headers.get(name));
        if (layout == null) {
            return NONE;
        }
        try {
            CarriedSections carried = of(layout);
            headers.remove(name);
            return carried;
        } catch (AmqpException badKeys) {
            return NONE;
        }
    }

    private static CarriedSections of(Layout layout) {
        return new CarriedSections(layout, layout.annotations(), layout.applicationProperties());
    }

    /** Puts each entry back in place of the header that showed it, unless that has been changed or removed. */
    void replaceHeaders(Map<String, @Nullable Object> headers, Draft draft) {
        replace(annotations, headers, draft.annotations);
        replace(applicationProperties, headers, draft.applicationProperties);
    }

    private static void replace(
            Map<Object, Value> entries, Map<String, @Nullable Object> headers, Map<Object, @Nullable Object> section) {
        entries.forEach((key, value) -> {
            if (key instanceof String name
                    && headers.containsKey(name)
                    && FieldTables.equivalent(headers.get(name), HeaderValues.of(name, value))) {
                headers.remove(name);
                section.put(name, value);
            }
        });
    }

    /** Adds what no header showed, wherever there is still room for it. */
    void fillIn(Draft draft) {
        annotations.forEach(draft.annotations::putIfAbsent);
        applicationProperties.forEach(draft.applicationProperties::putIfAbsent);
        draft.footer = layout.footer();
    }
}
