package io.turnout.jms.internal.message;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.turnout.internal.amqp.WireText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Map and stream bodies as a flat JSON object or array. Reading gives null for a body that is not one. */
final class JsonBodies {
    // The broker bounds a body's size, and names are data here, so they are not worth a symbol table.
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    @FunctionalInterface
    private interface Content {
        void write(JsonGenerator out, StringBuilder types) throws IOException;
    }

    private JsonBodies() {}

    static WireBody writeMap(NavigableMap<String, @Nullable Object> entries) {
        return write(BodyKind.MAP, (out, types) -> {
            out.writeStartObject();
            for (Map.Entry<String, @Nullable Object> entry : entries.entrySet()) {
                out.writeFieldName(entry.getKey());
                types.append(JsonValues.write(out, entry.getValue()));
            }
            out.writeEndObject();
        });
    }

    static WireBody writeStream(List<@Nullable Object> fields) {
        return write(BodyKind.STREAM, (out, types) -> {
            out.writeStartArray();
            for (Object field : fields) {
                types.append(JsonValues.write(out, field));
            }
            out.writeEndArray();
        });
    }

    private static WireBody write(BodyKind kind, Content content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        StringBuilder types = new StringBuilder();
        try (JsonGenerator out = JSON.createGenerator(bytes)) {
            content.write(out, types);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new WireBody(kind, bytes.toByteArray(), types.toString());
    }

    static @Nullable TurnoutMessage read(BodyKind kind, byte[] body, @Nullable String types) {
        String json = WireText.decodeValid(body, 0, body.length);
        if (json == null) {
            return null;
        }
        try (JsonParser in = JSON.createParser(json)) {
            TurnoutMessage message = kind == BodyKind.MAP ? readMap(in, types) : readStream(in, types);
            return in.nextToken() == null ? message : null;
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }

    private static TurnoutMessage readMap(JsonParser in, @Nullable String types) throws IOException {
        require(in.nextToken() == JsonToken.START_OBJECT);
        Map<String, JsonValues.Scalar> scalars = new TreeMap<>();
        while (in.nextToken() != JsonToken.END_OBJECT) {
            String name = in.currentName();
            in.nextToken();
            require(scalars.put(name, scalar(in)) == null);
        }
        Iterator<@Nullable Object> values =
                typed(List.copyOf(scalars.values()), types).iterator();
        NavigableMap<String, @Nullable Object> entries = new TreeMap<>();
        scalars.keySet().forEach(name -> entries.put(name, values.next()));
        return new TurnoutMapMessage(entries);
    }

    private static TurnoutMessage readStream(JsonParser in, @Nullable String types) throws IOException {
        require(in.nextToken() == JsonToken.START_ARRAY);
        List<JsonValues.Scalar> scalars = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            scalars.add(scalar(in));
        }
        return new TurnoutStreamMessage(typed(scalars, types));
    }

    private static JsonValues.Scalar scalar(JsonParser in) throws IOException {
        require(in.currentToken().isScalarValue());
        return new JsonValues.Scalar(in.currentToken(), in.getText());
    }

    private static List<@Nullable Object> typed(List<JsonValues.Scalar> scalars, @Nullable String types) {
        require(types == null || types.length() == scalars.size());
        List<@Nullable Object> values = new ArrayList<>(scalars.size());
        for (JsonValues.Scalar scalar : scalars) {
            values.add(JsonValues.read(scalar, types == null ? JsonValues.infer(scalar) : types.charAt(values.size())));
        }
        return values;
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException(
                    "The body is not a flat JSON object or array with a letter for each entry");
        }
    }
}
