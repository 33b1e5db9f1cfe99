package io.turnout.cli.interop;

import java.util.Map;

/**
 * A message in no client's terms. Each {@link Peer} writes it as its client's users would, and reads it back only from
 * that same form: anything else gets a {@code form} that describes what came.
 *
 * @param form {@code text}, {@code json}, {@code bytes} or {@code map}
 * @param body the text, the bytes in hexadecimal, or a map of {@link Values}
 * @param properties {@link Values} by name
 * @param timeToLive in milliseconds, or 0 for ever
 */
record Note(
        String form,
        Object body,
        Map<String, String> properties,
        String id,
        String correlationId,
        int priority,
        long timeToLive) {

    static Note of(String form, Object body) {
        return new Note(form, body, Map.of(), null, null, 4, 0);
    }

    static Note text(String text) {
        return of("text", text);
    }

    Note withProperties(Map<String, String> value) {
        return new Note(form, body, value, id, correlationId, priority, timeToLive);
    }

    Note withId(String value) {
        return new Note(form, body, properties, value, correlationId, priority, timeToLive);
    }

    Note withCorrelationId(String value) {
        return new Note(form, body, properties, id, value, priority, timeToLive);
    }

    Note withPriority(int value) {
        return new Note(form, body, properties, id, correlationId, value, timeToLive);
    }

    Note withTimeToLive(long value) {
        return new Note(form, body, properties, id, correlationId, priority, value);
    }
}
