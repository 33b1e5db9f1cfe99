package io.turnout.internal.mapping;

import org.jspecify.annotations.Nullable;

/** The values of the kind header, each with the content type that it is sent under by default. */
public enum BodyKind {
    MESSAGE("message", null),
    TEXT("text", ContentTypes.TEXT),
    NULL_TEXT("null-text", ContentTypes.TEXT),
    BYTES("bytes", null),
    MAP("map", ContentTypes.JSON),
    STREAM("stream", ContentTypes.JSON),
    OBJECT("object", ContentTypes.JAVA_OBJECT),
    NULL_OBJECT("null-object", ContentTypes.JAVA_OBJECT);

    private final String wireName;
    private final @Nullable String contentType;

    BodyKind(String wireName, @Nullable String contentType) {
        this.wireName = wireName;
        this.contentType = contentType;
    }

    /** The kind that the header names, or else the one that the content type implies. */
    public static BodyKind of(@Nullable Object header, @Nullable String contentType) {
        if (header != null) {
            for (BodyKind kind : values()) {
                if (kind.wireName.equals(header)) {
                    return kind;
                }
            }
        }
        // Qpid JMS gives all bytes this type, so it is worth sparing them the patterns.
        if (contentType == null || contentType.equals("application/octet-stream")) {
            return BYTES;
        }
        if (ContentTypes.isText(contentType)) {
            return TEXT;
        }
        return ContentTypes.isJavaObject(contentType) ? OBJECT : BYTES;
    }

    public String wireName() {
        return wireName;
    }

    public @Nullable String contentType() {
        return contentType;
    }
}
