package io.turnout.management.internal.http;

import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An answer to a request.
 *
 * @param length of the body, or 0 if that is not known ahead
 * @param cleanUp runs last, whether or not the body could be sent
 */
public record Response(
        int status,
        Map<String, String> headers,
        long length,
        @Nullable Body body,
        Runnable cleanUp) {
    /** Writes a body, after the headers have gone. */
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    private Response(int status, Map<String, String> headers, long length, @Nullable Body body) {
        this(status, headers, length, body, () -> {});
    }

    public static Response json(Object value) {
        return json(200, value);
    }

    public static Response json(int status, Object value) {
        return bytes(status, "application/json", Json.write(value));
    }

    public static Response bytes(int status, String contentType, byte[] bytes) {
        return new Response(status, Map.of("Content-Type", contentType), bytes.length, out -> out.write(bytes));
    }

    public static Response stream(String contentType, Body body) {
        return new Response(200, Map.of("Content-Type", contentType), 0, body);
    }

    public static Response noContent() {
        return new Response(204, Map.of(), 0, null);
    }

    public static Response created() {
        return new Response(201, Map.of(), 0, null);
    }

    /** The answer to a PUT. */
    public static Response put(boolean isNew) {
        return isNew ? created() : noContent();
    }

    public Response with(String header, String value) {
        Map<String, String> more = new LinkedHashMap<>(headers);
        more.put(header, value);
        return new Response(status, more, length, body, cleanUp);
    }

    public Response andFinally(Runnable task) {
        return new Response(status, headers, length, body, task);
    }
}
