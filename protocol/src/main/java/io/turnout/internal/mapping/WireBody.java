package io.turnout.internal.mapping;

import org.jspecify.annotations.Nullable;

/** A body as it is sent. {@code types} has a letter for each entry of a map or stream. */
@SuppressWarnings("ArrayRecordComponent") // A body is passed along without a copy, and never compared.
public record WireBody(
        BodyKind kind, byte[] bytes, @Nullable String types) {
    private static final byte[] NOTHING = {};

    public static WireBody empty(BodyKind kind) {
        return new WireBody(kind, NOTHING, null);
    }
}
