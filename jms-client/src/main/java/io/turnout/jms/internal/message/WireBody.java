package io.turnout.jms.internal.message;

import org.jspecify.annotations.Nullable;

/** A body as it is sent. {@code types} has a letter for each entry of a map or stream. */
@SuppressWarnings("ArrayRecordComponent") // A body is passed along without a copy, and never compared.
record WireBody(BodyKind kind, byte[] bytes, @Nullable String types) {
    private static final byte[] NOTHING = {};

    static WireBody empty(BodyKind kind) {
        return new WireBody(kind, NOTHING, null);
    }
}
