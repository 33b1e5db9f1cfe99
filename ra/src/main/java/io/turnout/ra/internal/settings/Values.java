package io.turnout.ra.internal.settings;

import jakarta.resource.spi.InvalidPropertyException;
import org.jspecify.annotations.Nullable;

/** Reads property values as people type them. Every property is a string, so that no server converts it its own way. */
public final class Values {
    private Values() {}

    /** The first spelling that is not blank, without the space around it. */
    public static @Nullable String first(@Nullable String... spellings) {
        for (String value : spellings) {
            if (value != null && !value.isBlank()) {
                return value.strip();
            }
        }
        return null;
    }

    /** Whether the value is the second of two choices. With no value it is the first. */
    public static boolean isSecond(String property, @Nullable String value, String first, String second)
            throws InvalidPropertyException {
        String given = first(value);
        if (given == null || same(given, first)) {
            return false;
        }
        if (same(given, second)) {
            return true;
        }
        throw invalid(property, "is '" + given + "', and must be " + first + " or " + second);
    }

    public static boolean flag(String property, @Nullable String value) throws InvalidPropertyException {
        return isSecond(property, value, "false", "true");
    }

    /** So that {@code DUPS_OK_ACKNOWLEDGE} is {@code Dups-ok-acknowledge}. */
    private static boolean same(String given, String choice) {
        return given.replaceAll("[-_]", "").equalsIgnoreCase(choice.replace("-", ""));
    }

    public static InvalidPropertyException invalid(String property, String fault) {
        return new InvalidPropertyException("The property '" + property + "' " + fault);
    }

    public static InvalidPropertyException invalid(String property, String fault, Exception cause) {
        return new InvalidPropertyException(
                "The property '" + property + "' " + fault + ": " + cause.getMessage(), cause);
    }
}
