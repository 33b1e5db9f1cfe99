package io.turnout.internal.amqp;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable view over a content header's property flags and list, which decodes only what is asked for. */
public final class MessageProperties {
    public static final MessageProperties EMPTY = new MessageProperties(new byte[PropertyLayout.FLAG_BYTES]);

    private static final int ABSENT = -1;

    private final byte[] bytes;
    private final int flags;

    // The header table's entries. With no table the range is empty, and still ends where the next property starts.
    private final int headersFrom;
    private final int headersEnd;

    private MessageProperties(byte[] bytes) {
        this.bytes = bytes;
        this.flags = BigEndian.int16(bytes, 0);
        int at = skip(PropertyLayout.CONTENT_TYPE, PropertyLayout.HEADERS, PropertyLayout.FLAG_BYTES);
        boolean table = has(PropertyLayout.HEADERS);
        this.headersFrom = table ? at + Integer.BYTES : at;
        this.headersEnd = table ? headersFrom + BigEndian.int32(bytes, at) : at;
    }

    /** Takes over the array after checking all of it, so that no accessor can fail later. */
    public static MessageProperties parse(byte[] bytes) {
        return parse(bytes, FieldTables.MAX_DEPTH);
    }

    static MessageProperties parse(byte[] bytes, int maxHeaderDepth) {
        PropertyLayout.validate(bytes, maxHeaderDepth);
        return new MessageProperties(bytes);
    }

    public static Builder builder() {
        return new Builder();
    }

    public Builder toBuilder() {
        return new Builder(this);
    }

    /** The wire form itself, which must not be changed. */
    public byte[] bytes() {
        return bytes;
    }

    public @Nullable String contentType() {
        return text(PropertyLayout.CONTENT_TYPE);
    }

    public @Nullable String contentEncoding() {
        return text(PropertyLayout.CONTENT_ENCODING);
    }

    public @Nullable String correlationId() {
        return text(PropertyLayout.CORRELATION_ID);
    }

    public @Nullable String replyTo() {
        return text(PropertyLayout.REPLY_TO);
    }

    public @Nullable String expiration() {
        return text(PropertyLayout.EXPIRATION);
    }

    public @Nullable String messageId() {
        return text(PropertyLayout.MESSAGE_ID);
    }

    public @Nullable String type() {
        return text(PropertyLayout.TYPE);
    }

    public @Nullable String userId() {
        return text(PropertyLayout.USER_ID);
    }

    public @Nullable String appId() {
        return text(PropertyLayout.APP_ID);
    }

    public @Nullable String clusterId() {
        return text(PropertyLayout.CLUSTER_ID);
    }

    /** Zero if absent. */
    public int deliveryMode() {
        return Math.max(0, octet(PropertyLayout.DELIVERY_MODE));
    }

    /** Minus one if absent. */
    public int priority() {
        return octet(PropertyLayout.PRIORITY);
    }

    /** In seconds. */
    public @Nullable Long timestamp() {
        return has(PropertyLayout.TIMESTAMP) ? BigEndian.int64(bytes, offset(PropertyLayout.TIMESTAMP)) : null;
    }

    /** Whether there is at least one header. */
    public boolean hasHeaders() {
        return headersFrom < headersEnd;
    }

    /** Decodes every header, on each call. */
    public Map<String, @Nullable Object> headers() {
        return FieldDecoder.entries(bytes, headersFrom, headersEnd);
    }

    public @Nullable Object header(String name) {
        int at = FieldScanner.find(bytes, headersFrom, headersEnd, name);
        return at == FieldScanner.ABSENT ? null : FieldDecoder.value(bytes, FieldScanner.valueOf(bytes, at));
    }

    public boolean hasHeader(String name) {
        return FieldScanner.find(bytes, headersFrom, headersEnd, name) != FieldScanner.ABSENT;
    }

    public boolean hasHeaderMatching(HeaderNames names) {
        for (int at = headersFrom; at < headersEnd; at = FieldScanner.entryEnd(bytes, at)) {
            if (names.matches(bytes, at)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MessageProperties that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return "MessageProperties[" + bytes.length + " bytes]";
    }

    private boolean has(int property) {
        return (flags & PropertyLayout.flag(property)) != 0;
    }

    private int octet(int property) {
        return has(property) ? BigEndian.octet(bytes, offset(property)) : ABSENT;
    }

    private @Nullable String text(int property) {
        if (!has(property)) {
            return null;
        }
        int at = offset(property);
        return WireText.decode(bytes, at + 1, BigEndian.octet(bytes, at));
    }

    private int offset(int property) {
        return property < PropertyLayout.HEADERS
                ? skip(PropertyLayout.CONTENT_TYPE, property, PropertyLayout.FLAG_BYTES)
                : skip(PropertyLayout.DELIVERY_MODE, property, headersEnd);
    }

    private int skip(int firstProperty, int untilProperty, int from) {
        int at = from;
        for (int property = firstProperty; property < untilProperty; property++) {
            if (has(property)) {
                at = PropertyLayout.end(bytes, property, at);
            }
        }
        return at;
    }

    /** Builds properties; null removes one. Whatever is not touched keeps its exact bytes. */
    public static final class Builder {
        private final @Nullable String[] texts = new String[PropertyLayout.COUNT];
        private final HeaderBytes headers = new HeaderBytes();
        private boolean keepsEmptyTable;
        private int deliveryMode = ABSENT;
        private int priority = ABSENT;
        private @Nullable Long timestamp;

        private Builder() {}

        private Builder(MessageProperties source) {
            for (int property = 0; property < PropertyLayout.COUNT; property++) {
                texts[property] = PropertyLayout.isShortString(property) ? source.text(property) : null;
            }
            headers.appendEntries(source.bytes, source.headersFrom, source.headersEnd);
            keepsEmptyTable = source.has(PropertyLayout.HEADERS) && !source.hasHeaders();
            deliveryMode = source.octet(PropertyLayout.DELIVERY_MODE);
            priority = source.priority();
            timestamp = source.timestamp();
        }

        public Builder contentType(@Nullable String value) {
            return text(PropertyLayout.CONTENT_TYPE, value);
        }

        public Builder contentEncoding(@Nullable String value) {
            return text(PropertyLayout.CONTENT_ENCODING, value);
        }

        public Builder correlationId(@Nullable String value) {
            return text(PropertyLayout.CORRELATION_ID, value);
        }

        public Builder replyTo(@Nullable String value) {
            return text(PropertyLayout.REPLY_TO, value);
        }

        public Builder expiration(@Nullable String value) {
            return text(PropertyLayout.EXPIRATION, value);
        }

        public Builder messageId(@Nullable String value) {
            return text(PropertyLayout.MESSAGE_ID, value);
        }

        public Builder type(@Nullable String value) {
            return text(PropertyLayout.TYPE, value);
        }

        public Builder userId(@Nullable String value) {
            return text(PropertyLayout.USER_ID, value);
        }

        public Builder appId(@Nullable String value) {
            return text(PropertyLayout.APP_ID, value);
        }

        public Builder clusterId(@Nullable String value) {
            return text(PropertyLayout.CLUSTER_ID, value);
        }

        /** Zero removes it. */
        public Builder deliveryMode(int value) {
            deliveryMode = value == 0 ? ABSENT : checkOctet("delivery mode", value);
            return this;
        }

        /** Minus one removes it. */
        public Builder priority(int value) {
            priority = value == ABSENT ? ABSENT : checkOctet("priority", value);
            return this;
        }

        public Builder timestamp(@Nullable Long seconds) {
            timestamp = seconds;
            return this;
        }

        /** Sets one header, in place of any of that name. */
        public Builder header(String name, @Nullable Object value) {
            return removeHeader(name).appendHeader(name, value);
        }

        /** Adds a header whose name is known to be new, without the search that {@link #header} makes. */
        public Builder appendHeader(String name, @Nullable Object value) {
            headers.append(name, value);
            return this;
        }

        public Builder removeHeader(String name) {
            headers.remove(name);
            return this;
        }

        /** Replaces all headers. */
        public Builder headers(Map<String, ? extends @Nullable Object> table) {
            headers.clear();
            table.forEach(headers::append);
            return this;
        }

        public MessageProperties build() {
            int flags = 0;
            int size = PropertyLayout.FLAG_BYTES;
            for (int property = 0; property < PropertyLayout.COUNT; property++) {
                int propertySize = sizeOf(property);
                flags |= propertySize > 0 ? PropertyLayout.flag(property) : 0;
                size += propertySize;
            }
            ByteSink out = new ByteSink(size);
            out.int16(flags);
            for (int property = 0; property < PropertyLayout.COUNT; property++) {
                if ((flags & PropertyLayout.flag(property)) != 0) {
                    write(out, property);
                }
            }
            return new MessageProperties(out.finish());
        }

        /** Exact for ASCII text, and zero if the property is absent. */
        private int sizeOf(int property) {
            return switch (property) {
                case PropertyLayout.HEADERS ->
                    headers.size() > 0 || keepsEmptyTable ? Integer.BYTES + headers.size() : 0;
                case PropertyLayout.DELIVERY_MODE -> deliveryMode == ABSENT ? 0 : 1;
                case PropertyLayout.PRIORITY -> priority == ABSENT ? 0 : 1;
                case PropertyLayout.TIMESTAMP -> timestamp == null ? 0 : Long.BYTES;
                default -> {
                    String text = texts[property];
                    yield text == null ? 0 : 1 + text.length();
                }
            };
        }

        private void write(ByteSink out, int property) {
            switch (property) {
                case PropertyLayout.HEADERS -> headers.writeTable(out);
                case PropertyLayout.DELIVERY_MODE -> out.octet(deliveryMode);
                case PropertyLayout.PRIORITY -> out.octet(priority);
                case PropertyLayout.TIMESTAMP -> out.int64(Objects.requireNonNull(timestamp));
                default -> out.shortString(Objects.requireNonNull(texts[property]));
            }
        }

        private Builder text(int property, @Nullable String value) {
            texts[property] = value;
            return this;
        }

        private static int checkOctet(String what, int value) {
            if (value < 0 || value > 255) {
                throw new IllegalArgumentException("An AMQP " + what + " is 0 to 255, not " + value);
            }
            return value;
        }
    }
}
