package io.turnout.broker.internal.conversion;

import io.turnout.internal.amqp.FieldTables;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.amqp.WireText;
import io.turnout.internal.mapping.JmsHeaders;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The headers of a 1.0 message's view, and the sections that carry what they cannot say. */
final class ViewHeaders {
    private final MessageProperties.Builder view;
    private final Map<String, @Nullable Object> originals;
    private final Set<String> names = new HashSet<>();
    private @Nullable Draft exact;
    private @Nullable Draft rest;

    /** The originals are headers that the message had on 0-9-1, and that 1.0 had no exact form for. */
    ViewHeaders(MessageProperties.Builder view, Map<String, @Nullable Object> originals) {
        this.view = view;
        this.originals = originals;
    }

    /** For the exact forms of what the view shows in another type or place. */
    Draft exact() {
        if (exact == null) {
            exact = new Draft();
        }
        return exact;
    }

    /** For what the view does not show. */
    Draft rest() {
        if (rest == null) {
            rest = new Draft();
        }
        return rest;
    }

    boolean hasOriginal(String name) {
        return originals.containsKey(name);
    }

    /** Adds one of the mapping's own headers, unless the value is null. They all go ahead of the application's. */
    void put(String name, @Nullable Object value) {
        if (value != null && names.add(name)) {
            view.appendHeader(name, value);
        }
    }

    /** Keeps an original of that name, which is out of date, from coming back. */
    void forbid(String name) {
        names.add(name);
    }

    void addAnnotation(Object key, Value value) {
        String header = key instanceof String name ? Annotations.headerOf(name) : null;
        if (header != null) {
            Object nearest = HeaderValues.of(header, value);
            if (Place.of(header, nearest) == Place.RENAMED_ANNOTATION
                    && HeaderValues.isExact(header, value)
                    && show(header, nearest)) {
                return;
            }
        }
        Draft carrier = add(key, value, Place.ANNOTATION);
        if (carrier != null) {
            carrier.annotations.put(key, value);
        }
    }

    void addApplicationProperty(Object key, Value value) {
        Draft carrier = add(key, value, Place.APPLICATION_PROPERTY);
        if (carrier != null) {
            carrier.applicationProperties.put(key, value);
        }
    }

    /** Returns what must carry the entry, or null if its header says it all. Only {@code x-} annotations are shown. */
    private @Nullable Draft add(Object key, Value value, Place origin) {
        if (!(key instanceof String name)
                || Place.isMappings(name)
                || (origin == Place.ANNOTATION && !name.startsWith("x-"))) {
            return rest();
        }
        Object nearest = HeaderValues.of(name, value);
        if (HeaderValues.NONE.equals(nearest) || !show(name, nearest)) {
            return rest();
        }
        return Place.of(name, nearest) == origin && HeaderValues.isExact(name, value) ? null : exact();
    }

    private boolean show(String name, @Nullable Object value) {
        if (!WireText.fitsShortString(name) || !names.add(name)) {
            return false;
        }
        Object original = originals.get(name);
        boolean unchanged = original != null && FieldTables.equivalent(HeaderValues.encodable(original), value);
        view.appendHeader(name, unchanged ? original : value);
        return true;
    }

    void finish() {
        put(JmsHeaders.AMQP_EXACT, exact == null ? null : exact.encode());
        put(JmsHeaders.AMQP_REST, rest == null ? null : rest.encode());
        originals.forEach((name, value) -> {
            Place place = Place.of(name, value);
            if ((place == Place.NOWHERE || place == Place.FIELD) && names.add(name)) {
                view.appendHeader(name, value);
            }
        });
    }
}
