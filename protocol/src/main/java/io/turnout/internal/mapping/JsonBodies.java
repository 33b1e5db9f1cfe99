package io.turnout.internal.mapping;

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
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Bodies as JSON: maps and streams as a flat object or array, and trees. Reading gives null for any other body. */
public final class JsonBodies {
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

    public static WireBody writeMap(NavigableMap<String, @Nullable Object> entries) {
        return write(BodyKind.MAP, (out, types) -> {
            out.writeStartObject();
            for (Map.Entry<String, @Nullable Object> entry : entries.entrySet()) {
                out.writeFieldName(entry.getKey());
                types.append(JsonValues.write(out, entry.getValue()));
            }
            out.writeEndObject();
        });
    }

    public static WireBody writeStream(List<@Nullable Object> fields) {
        return write(BodyKind.STREAM, (out, types) -> {
            out.writeStartArray();
            for (Object field : fields) {
                types.append(JsonValues.write(out, field));
            }
            out.writeEndArray();
        });
    }

    /** Writes lists, maps with String keys, and the values of a stream, as JSON text with no letters. */
    public static WireBody writeTree(@Nullable Object tree) {
        return new WireBody(
                BodyKind.TEXT,
                write(BodyKind.TEXT, (out, types) -> writeNode(out, tree)).bytes(),
                null);
    }

    private static void writeNode(JsonGenerator out, @Nullable Object node) throws IOException {
        if (node instanceof Map<?, ?> entries) {
            out.writeStartObject();
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                out.writeFieldName((String) entry.getKey());
                writeNode(out, entry.getValue());
            }
            out.writeEndObject();
        } else if (node instanceof List<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                writeNode(out, item);
            }
            out.writeEndArray();
        } else {
            JsonValues.write(out, node);
        }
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

    public static @Nullable NavigableMap<String, @Nullable Object> readMap(
            byte[] body, @Nullable String types, int maxValues) {
        if (!(readTree(body, 1, maxValues) instanceof Map<?, ?> scalars)) {
            return null;
        }
        List<@Nullable Object> values = typed(scalars.values(), types);
        if (values == null) {
            return null;
        }
        NavigableMap<String, @Nullable Object> entries = new TreeMap<>();
        scalars.keySet().forEach(name -> entries.put((String) name, values.get(entries.size())));
        return entries;
    }

    public static @Nullable List<@Nullable Object> readStream(byte[] body, @Nullable String types, int maxValues) {
        return readTree(body, 1, maxValues) instanceof List<?> scalars ? typed(scalars, types) : null;
    }

    /**
     * Reads lists, sorted maps and {@link JsonValues.Scalar}s.
     *
     * @param maxValues for all that the outermost value holds, at any depth
     */
    public static @Nullable Object readTree(byte[] body, int maxDepth, int maxValues) {
        String json = WireText.decodeValid(body, 0, body.length);
        if (json == null) {
            return null;
        }
        try (JsonParser in = JSON.createParser(json)) {
            require(in.nextToken() != null);
            Object tree = new TreeReader(in, maxValues).node(maxDepth);
            return in.nextToken() == null ? tree : null;
        } catch (IOException | IllegalArgumentException e) {
            return null;
        }
    }

    private static @Nullable List<@Nullable Object> typed(Collection<?> scalars, @Nullable String types) {
        if (types != null && types.length() != scalars.size()) {
            return null;
        }
        List<@Nullable Object> values = new ArrayList<>(scalars.size());
        try {
            for (Object item : scalars) {
                JsonValues.Scalar scalar = (JsonValues.Scalar) item;
                values.add(JsonValues.read(
                        scalar, types == null ? JsonValues.infer(scalar) : types.charAt(values.size())));
            }
        } catch (IllegalArgumentException notOfItsType) {
            return null;
        }
        return values;
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException("The body is not JSON within the limits, with each name used once");
        }
    }

    private static final class TreeReader {
        private final JsonParser in;
        private int valuesLeft;

        TreeReader(JsonParser in, int maxValues) {
            this.in = in;
            this.valuesLeft = maxValues;
        }

        Object node(int depthLeft) throws IOException {
            JsonToken token = in.currentToken();
            if (token.isScalarValue()) {
                return new JsonValues.Scalar(token, in.getText());
            }
            require(depthLeft > 0);
            if (token == JsonToken.START_ARRAY) {
                List<Object> items = new ArrayList<>();
                while (in.nextToken() != JsonToken.END_ARRAY) {
                    items.add(child(depthLeft));
                }
                return items;
            }
            Map<String, Object> entries = new TreeMap<>();
            while (in.nextToken() != JsonToken.END_OBJECT) {
                String name = in.currentName();
                in.nextToken();
                require(entries.put(name, child(depthLeft)) == null);
            }
            return entries;
        }

        private Object child(int depthLeft) throws IOException {
            require(valuesLeft-- > 0);
            return node(depthLeft - 1);
        }
    }
}
