package io.turnout.management.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.broker.internal.conversion.PropertyTable;
import io.turnout.broker.internal.conversion.ToAmqp091;
import io.turnout.broker.internal.core.message.Content;
import io.turnout.broker.internal.core.message.Message;
import io.turnout.broker.internal.core.operator.Death;
import io.turnout.broker.internal.core.operator.Sighting;
import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.mapping.BodyKind;
import io.turnout.internal.mapping.JmsFields;
import io.turnout.internal.mapping.JmsHeaders;
import io.turnout.management.internal.http.Json;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message for people and scripts. Its body is text or base64, and is never parsed, let alone deserialized. */
public final class MessageJson {
    private MessageJson() {}

    /** The fields of RabbitMQ's {@code get}, and ours. The body is cut after so many bytes. */
    public static Map<String, @Nullable Object> of(Sighting sighting, int mostBytes, boolean base64) {
        Message message = sighting.message();
        Content content = ToAmqp091.convert(message.content());
        MessageProperties properties = content.properties();
        BodyKind kind = BodyKind.of(properties.header(JmsHeaders.KIND), properties.contentType());
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        // An ID is past what a JavaScript number holds.
        json.put("id", Long.toString(message.id()));
        json.put("exchange", message.address().exchange());
        json.put("routing_key", message.address().routingKey());
        json.put("kind", kind.wireName());
        json.put("redelivered", sighting.redelivered());
        json.put("failed_deliveries", sighting.failures());
        json.put("arrived_at", message.handling().arrivedAtMillis());
        json.put("due_at", orNull(sighting.dueMillis()));
        json.put("expires_at", orNull(message.handling().expiresAtMillis()));
        json.put("properties", PropertyTable.of(properties));
        json.put("typed_properties", typed(properties));
        json.put("death", describe(Death.of(properties)));
        putBody(json, content, mostBytes, base64 || kind == BodyKind.OBJECT);
        return json;
    }

    private static void putBody(Map<String, @Nullable Object> json, Content content, int mostBytes, boolean base64) {
        byte[] body = content.body();
        byte[] shown = body.length > mostBytes ? Arrays.copyOf(body, mostBytes) : body;
        String text = base64 ? null : text(shown, shown.length < body.length);
        json.put("payload_bytes", body.length);
        json.put("payload_truncated", shown.length < body.length);
        json.put("payload_encoding", text == null ? "base64" : "string");
        json.put("payload", text == null ? Base64.getEncoder().encodeToString(shown) : text);
    }

    /** Null unless it is UTF-8. A cut may have split the last character. */
    private static @Nullable String text(byte[] bytes, boolean cut) {
        CharBuffer text = CharBuffer.allocate(bytes.length);
        return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes), text, !cut).isError()
                ? null
                : text.flip().toString();
    }

    /** What a JMS reader and a selector see. Values are text, so that no number loses digits on its way. */
    private static List<Map<String, @Nullable Object>> typed(MessageProperties properties) {
        List<Map<String, @Nullable Object>> typed = new ArrayList<>();
        properties.headers().forEach((name, header) -> {
            Object value = JmsFields.isApplicationHeader(name, header) && !JmsHeaders.isCarried(name)
                    ? JmsFields.propertyValue(header)
                    : null;
            if (value != null) {
                String type = value instanceof Integer
                        ? "int"
                        : value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
                typed.add(Json.object("name", name, "type", type, "value", value.toString()));
            }
        });
        return typed;
    }

    private static @Nullable Map<String, @Nullable Object> describe(@Nullable Death death) {
        if (death == null) {
            return null;
        }
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("reason", death.reason());
        json.put("queue", death.queue());
        json.put("exchange", death.address().exchange());
        json.put("routing_key", death.address().routingKey());
        json.put("count", death.count());
        json.put("time", death.time());
        return json;
    }

    private static @Nullable Long orNull(long millis) {
        return millis == 0 ? null : Long.valueOf(millis);
    }
}
