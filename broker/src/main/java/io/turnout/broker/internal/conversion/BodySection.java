package io.turnout.broker.internal.conversion;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.broker.internal.core.message.Content;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.mapping.BodyKind;
import io.turnout.internal.mapping.ContentTypes;
import io.turnout.internal.mapping.JmsFields;
import io.turnout.internal.mapping.JmsHeaders;
import io.turnout.internal.mapping.JsonBodies;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The 1.0 form of a 0-9-1 body: {@code bytes}, behind the start of a section unless they are whole sections already.
 *
 * @param type of the value that the bytes are the content of
 * @param messageType for the JMS annotation
 */
@SuppressWarnings("ArrayRecordComponent") // Bodies are never copied, compared or changed.
record BodySection(
        @Nullable Section section,
        Type type,
        byte[] bytes,
        int messageType,
        @Nullable String contentType) {
    private static final byte[] NULL_VALUE = encode(Section.VALUE, null);

    /** Takes the headers that describe the body, but leaves any that the body does not fit. */
    static BodySection of(Content content, Map<String, @Nullable Object> headers) {
        MessageProperties properties = content.properties();
        String contentType = properties.contentType();
        BodyKind kind = BodyKind.of(headers.get(JmsHeaders.KIND), contentType);
        BodySection body = headers.get(JmsHeaders.AMQP_BODY) instanceof String mark
                ? marked(mark, kind, content.body(), contentType)
                : null;
        if (body != null) {
            headers.remove(JmsHeaders.AMQP_BODY);
        } else {
            body = ofKind(kind, content.body(), properties);
        }
        if (body == null) {
            return data(content.body(), BodyForm.BYTES, contentType);
        }
        headers.remove(JmsHeaders.KIND, kind.wireName());
        if (kind == BodyKind.MAP || kind == BodyKind.STREAM) {
            headers.remove(JmsHeaders.TYPES);
        }
        return body;
    }

    void writeStart(Encoder out) {
        if (section != null) {
            out.section(section).sizedPrefix(type, bytes.length);
        }
    }

    private static @Nullable BodySection marked(String mark, BodyKind kind, byte[] body, @Nullable String contentType) {
        return switch (mark) {
            case BodyForm.NONE -> body.length == 0 ? whole(body, BodyForm.messageTypeOf(kind), contentType) : null;
            case BodyForm.BINARY -> new BodySection(Section.VALUE, Type.BINARY, body, BodyForm.BYTES, contentType);
            // Qpid JMS heeds the character set only if there is no annotation.
            case BodyForm.DATA ->
                kind == BodyKind.TEXT
                        ? data(body, ContentTypes.isUtf8(contentType) ? BodyForm.TEXT : BodyForm.UNTYPED, contentType)
                        : null;
            case BodyForm.ENCODED -> sections(body, unless(BodyForm.ENCODED_TYPE, contentType));
            default ->
                mark.startsWith(BodyForm.JSON_PREFIX)
                        ? sections(
                                ValueFromJson.convert(body, mark.substring(BodyForm.JSON_PREFIX.length())),
                                unless(ContentTypes.JSON, contentType))
                        : null;
        };
    }

    /** Null unless the bytes are body sections and nothing else, or a publisher could forge properties with them. */
    private static @Nullable BodySection sections(byte @Nullable [] bytes, @Nullable String contentType) {
        Layout layout = Layout.carriedIn(bytes);
        if (bytes == null || layout == null || layout.bodyTo() - layout.bodyFrom() != bytes.length) {
            return null;
        }
        return whole(bytes, BodyForm.messageTypeOf(layout.body()), contentType);
    }

    /** Null if the body does not fit its kind. */
    private static @Nullable BodySection ofKind(BodyKind kind, byte[] body, MessageProperties properties) {
        String contentType = properties.contentType();
        int messageType = BodyForm.messageTypeOf(kind);
        return switch (kind) {
            case BYTES -> data(body, messageType, contentType);
            case TEXT -> text(body, contentType);
            case MAP ->
                decoded(
                        Section.VALUE,
                        JsonBodies.readMap(body, JmsFields.types(properties), JsonFromValue.MAX_VALUES),
                        messageType,
                        contentType);
            case STREAM ->
                decoded(
                        Section.SEQUENCE,
                        JsonBodies.readStream(body, JmsFields.types(properties), JsonFromValue.MAX_VALUES),
                        messageType,
                        contentType);
            // Qpid JMS deserializes under no other content type.
            case OBJECT -> ContentTypes.isJavaStream(body) ? data(body, messageType, ContentTypes.JAVA_OBJECT) : null;
            case NULL_OBJECT ->
                body.length == 0 ? data(BodyForm.serializedNull(), messageType, ContentTypes.JAVA_OBJECT) : null;
            case MESSAGE, NULL_TEXT -> body.length == 0 ? whole(NULL_VALUE, messageType, contentType) : null;
        };
    }

    private static @Nullable BodySection text(byte[] body, @Nullable String contentType) {
        byte[] utf8;
        if (ContentTypes.isUtf8(contentType)) {
            utf8 = Validator.isUtf8(body, 0, body.length) ? body : null;
        } else {
            String text = ContentTypes.decode(body, contentType);
            utf8 = text == null ? null : text.getBytes(UTF_8);
        }
        return utf8 == null ? null : new BodySection(Section.VALUE, Type.STRING, utf8, BodyForm.TEXT, contentType);
    }

    private static @Nullable BodySection decoded(
            Section section, @Nullable Object value, int messageType, @Nullable String contentType) {
        return value == null
                ? null
                : whole(encode(section, value), messageType, unless(ContentTypes.JSON, contentType));
    }

    private static BodySection data(byte[] bytes, int messageType, @Nullable String contentType) {
        return new BodySection(Section.DATA, Type.BINARY, bytes, messageType, contentType);
    }

    private static BodySection whole(byte[] sections, int messageType, @Nullable String contentType) {
        return new BodySection(null, Type.DESCRIBED, sections, messageType, contentType);
    }

    private static byte[] encode(Section section, @Nullable Object value) {
        Encoder out = new Encoder(256);
        out.section(section).value(value);
        return out.finish();
    }

    /** Drops a content type that told only how the body was written on 0-9-1. */
    private static @Nullable String unless(String usual, @Nullable String contentType) {
        return usual.equals(contentType) ? null : contentType;
    }
}
