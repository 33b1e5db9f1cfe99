package io.turnout.broker.internal.conversion;

import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.FieldTables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the sections of an encoded message are. */
final class Layout {
    private static final Value[] NO_ITEMS = {};

    /** None has a meaning yet, and a hash map searches keys of two classes one by one if their hashes collide. */
    private static final int MAX_ULONG_KEYS = 64;

    private final byte[] bytes;
    private Value[] header = NO_ITEMS;
    private Value properties = Value.NULL;
    private Value @Nullable [] propertyFields;
    private Value annotations = Value.NULL;
    private Value applicationProperties = Value.NULL;
    private Value footer = Value.NULL;

    private @Nullable Section bodySection;
    private Value body = Value.NULL;
    private int bodySections;
    private int bodyFrom;
    private int bodyTo;

    private int forwardedFrom;
    private int bareFrom;
    private int propertiesTo;

    /** Of a message that has been checked. */
    static Layout of(byte[] bytes) {
        return new Layout(bytes, null);
    }

    /** Checks every value, the order of the sections and the types of their fields and keys. */
    static Layout checked(byte[] bytes, int maxDepth) {
        Layout layout = new Layout(bytes, new Validator(bytes, maxDepth));
        checkFields(layout.header, Field.OF_HEADER, Section.HEADER);
        checkFields(layout.propertyFields(), Field.OF_PROPERTIES, Section.PROPERTIES);
        return layout;
    }

    /** Of sections that a header or body of a 0-9-1 message holds; null if it holds anything else. */
    static @Nullable Layout carriedIn(@Nullable Object carrier) {
        try {
            return carrier instanceof byte[] bytes ? checked(bytes, FieldTables.MAX_DEPTH) : null;
        } catch (AmqpException notSections) {
            return null;
        }
    }

    private Layout(byte[] bytes, @Nullable Validator validator) {
        this.bytes = bytes;
        Section previous = null;
        int at = 0;
        while (at < bytes.length) {
            Validator.require(bytes[at] == Type.DESCRIBED.widestCode(), "a section has no descriptor");
            int valueAt = validator == null ? Value.at(bytes, at + 1).end() : validator.check(at + 1);
            int end = validator == null ? Value.at(bytes, valueAt).end() : validator.check(valueAt);
            Section section = Section.of(Value.at(bytes, at + 1));
            Value value = Value.at(bytes, valueAt);
            if (validator != null) {
                checkSection(section, value, previous);
            }
            note(section, value, at, end);
            previous = section;
            at = end;
        }
    }

    private void note(Section section, Value value, int from, int end) {
        switch (section) {
            case HEADER -> header = value.items();
            case DELIVERY_ANNOTATIONS -> {}
            case MESSAGE_ANNOTATIONS -> annotations = value;
            case PROPERTIES -> properties = value;
            case APPLICATION_PROPERTIES -> applicationProperties = value;
            case FOOTER -> footer = value;
            case DATA, SEQUENCE, VALUE -> {
                bodyFrom = bodySections++ == 0 ? from : bodyFrom;
                bodyTo = end;
                bodySection = section;
                body = value;
            }
        }
        forwardedFrom = section.compareTo(Section.MESSAGE_ANNOTATIONS) < 0 ? end : forwardedFrom;
        bareFrom = section.compareTo(Section.PROPERTIES) < 0 ? end : bareFrom;
        propertiesTo = section.compareTo(Section.PROPERTIES) <= 0 ? end : propertiesTo;
    }

    private static void checkSection(Section section, Value value, @Nullable Section previous) {
        if (previous != null && !section.mayFollow(previous)) {
            throw Validator.malformed("its " + section + " section cannot follow its " + previous + " section");
        }
        if (!section.mayHold(value)) {
            throw Validator.malformed("its " + section + " section cannot be of type " + value.type());
        }
        if (section == Section.HEADER || section == Section.PROPERTIES) {
            int fields = (section == Section.HEADER ? Field.OF_HEADER : Field.OF_PROPERTIES).size();
            if (value.count() > fields) {
                throw Validator.malformed("its " + section + " section has more than " + fields + " fields");
            }
        }
    }

    private static void checkFields(Value[] values, List<Field> fields, Section section) {
        for (int i = 0; i < values.length; i++) {
            if (!fields.get(i).mayHold(values[i].type())) {
                throw Validator.malformed("the " + fields.get(i) + " in its " + section + " section cannot be of type "
                        + values[i].type());
            }
        }
    }

    Value get(Field field) {
        Value[] values = field.section() == Section.HEADER ? header : propertyFields();
        return field.index() < values.length ? values[field.index()] : Value.NULL;
    }

    private Value[] propertyFields() {
        if (propertyFields == null) {
            propertyFields = properties.items();
        }
        return propertyFields;
    }

    /** By key, which is a String or, for a ulong, a Long. Clients with no symbol type send strings, so those pass. */
    Map<Object, Value> annotations() {
        return entries(annotations, Section.MESSAGE_ANNOTATIONS);
    }

    /** By key, which is a String. */
    Map<Object, Value> applicationProperties() {
        return entries(applicationProperties, Section.APPLICATION_PROPERTIES);
    }

    private static Map<Object, Value> entries(Value map, Section section) {
        Map<Object, Value> entries = new LinkedHashMap<>();
        Value[] items = map.items();
        int ulongKeys = 0;
        for (int i = 0; i < items.length; i += 2) {
            if (items[i].type() == Type.ULONG && ++ulongKeys > MAX_ULONG_KEYS) {
                throw Validator.malformed(
                        "its " + section + " section has more than " + MAX_ULONG_KEYS + " ulong keys");
            }
            if (entries.put(key(items[i], section), items[i + 1]) != null) {
                throw Validator.malformed("its " + section + " section has a key twice");
            }
        }
        return entries;
    }

    private static Object key(Value key, Section section) {
        boolean annotation = section == Section.MESSAGE_ANNOTATIONS;
        if (annotation && key.type() == Type.ULONG) {
            return key.integer();
        }
        if (key.type() == Type.STRING || (annotation && key.type() == Type.SYMBOL)) {
            String name = key.text();
            Validator.require(!annotation || name.length() == key.length(), "an annotation's key is not ASCII");
            return name;
        }
        throw Validator.malformed("a key in its " + section + " section cannot be of type " + key.type());
    }

    Value footer() {
        return footer;
    }

    /** Null if there is no body. */
    @Nullable
    Section bodySection() {
        return bodySection;
    }

    /** The value of the last body section. */
    Value body() {
        return body;
    }

    /** The bytes of a body that is a binary value or data sections. */
    byte[] bodyBytes() {
        if (bodySections == 1) {
            return body.binary();
        }
        Encoder joined = new Encoder(bodyTo - bodyFrom);
        int at = bodyFrom;
        while (at < bodyTo) {
            Value part = Value.at(bytes, Value.at(bytes, at + 1).end());
            joined.raw(bytes, part.from(), part.end());
            at = part.end();
        }
        return joined.finish();
    }

    int bodySections() {
        return bodySections;
    }

    int bodyFrom() {
        return bodyFrom;
    }

    int bodyTo() {
        return bodyTo;
    }

    /** Where the sections end that are for one hop only. */
    int forwardedFrom() {
        return forwardedFrom;
    }

    int bareFrom() {
        return bareFrom;
    }

    int propertiesTo() {
        return propertiesTo;
    }
}
