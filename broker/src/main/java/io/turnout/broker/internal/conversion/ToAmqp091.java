package io.turnout.broker.internal.conversion;

import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Protocol;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.mapping.BodyKind;
import io.turnout.internal.mapping.ContentTypes;
import io.turnout.internal.mapping.JmsHeaders;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives a message of either protocol the form that a 0-9-1 reader is sent. */
public final class ToAmqp091 {
    private ToAmqp091() {}

    public static Content convert(Content content) {
        if (content.protocol() == Protocol.AMQP_0_9_1) {
            return content;
        }
        Layout message = Layout.of(content.body());
        MessageProperties view = content.properties();
        Value body = message.body();
        Content natural = switch (BodyForm.of(message, message.annotations().get(Annotations.MESSAGE_TYPE))
                .source()) {
            case NOTHING -> converted(view, new byte[0]);
            case BYTES -> converted(view, message.bodyBytes());
            case STRING -> text(view, body);
            case JSON -> json(view, message);
            case SECTIONS -> null;
        };
        return natural != null ? natural : encoded(view, message, content.body());
    }

    /** Null if the content type names a character set that cannot hold the text. */
    private static @Nullable Content text(MessageProperties view, Value string) {
        String contentType = view.contentType();
        byte[] bytes =
                ContentTypes.isUtf8(contentType) ? string.binary() : ContentTypes.encode(string.text(), contentType);
        return bytes == null ? null : converted(view, bytes);
    }

    private static @Nullable Content json(MessageProperties view, Layout message) {
        JsonFromValue.Json json = JsonFromValue.convert(message.body(), message.bodySection() == Section.SEQUENCE);
        if (json == null) {
            return null;
        }
        MessageProperties.Builder properties =
                described(view, view.contentType(), json.body().kind());
        if (json.body().types() != null) {
            properties.appendHeader(JmsHeaders.TYPES, json.body().types());
        }
        if (json.letters() != null) {
            properties.appendHeader(JmsHeaders.AMQP_BODY, BodyForm.JSON_PREFIX + json.letters());
        }
        return converted(properties.build(), json.body().bytes());
    }

    private static Content encoded(MessageProperties view, Layout message, byte[] bytes) {
        String contentType = message.get(Field.CONTENT_TYPE).isNull() ? BodyForm.ENCODED_TYPE : view.contentType();
        MessageProperties.Builder properties =
                described(view, contentType, BodyKind.BYTES).appendHeader(JmsHeaders.AMQP_BODY, BodyForm.ENCODED);
        return converted(properties.build(), Arrays.copyOfRange(bytes, message.bodyFrom(), message.bodyTo()));
    }

    /** The view with what it says of the body replaced, now that the body has been read. */
    private static MessageProperties.Builder described(
            MessageProperties view, @Nullable String contentType, BodyKind kind) {
        MessageProperties.Builder properties = view.toBuilder()
                .contentType(contentType)
                .removeHeader(JmsHeaders.KIND)
                .removeHeader(JmsHeaders.TYPES)
                .removeHeader(JmsHeaders.AMQP_BODY);
        return BodyKind.of(null, contentType) == kind
                ? properties
                : properties.appendHeader(JmsHeaders.KIND, kind.wireName());
    }

    private static Content converted(MessageProperties properties, byte[] body) {
        return new Content(Protocol.AMQP_0_9_1, properties, body);
    }
}
