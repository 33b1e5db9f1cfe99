package io.turnout.broker;

import java.time.Duration;

/** Range checks that name a setting by its key in the configuration file. */
final class Bounds {
    private Bounds() {}

    static int port(String key, int value) {
        return (int) within(key, value, 0, 65_535);
    }

    static int count(String key, int value) {
        return (int) within(key, value, 1, Integer.MAX_VALUE);
    }

    static long within(String key, long value, long min, long max) {
        if (value < min || value > max) {
            String range = max == Long.MAX_VALUE ? "at least " + min : "from " + min + " to " + max;
            throw new IllegalArgumentException(key + " must be " + range + ", not " + value);
        }
        return value;
    }

    static Duration within(String key, Duration value, Duration min, Duration max) {
        if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
            throw new IllegalArgumentException(
                    key + " must be from " + min.toMillis() + "ms to " + max.toSeconds() + "s");
        }
        return value;
    }
}
