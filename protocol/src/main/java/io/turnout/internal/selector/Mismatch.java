package io.turnout.internal.selector;

import org.jspecify.annotations.Nullable;

/**
 * Why a selector is not true of a message.
 *
 * @param clause the part of the selector's text that fails
 * @param reason the values that it fails on
 */
public record Mismatch(String clause, String reason) {
    private static final int MAX_SHOWN = 100;

    /** A value as a reason shows it: a string is quoted, and cut if it is long. */
    public static String show(@Nullable Object value) {
        if (!(value instanceof String text)) {
            return value == null ? "not set" : value.toString();
        }
        return text.codePointCount(0, text.length()) > MAX_SHOWN
                ? '"' + text.substring(0, text.offsetByCodePoints(0, MAX_SHOWN)) + "…\""
                : '"' + text + '"';
    }
}
