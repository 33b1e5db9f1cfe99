package io.turnout.jms.internal.url;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every option that a URL may carry, with its default and the values that it takes. */
public enum Option {
    CLIENT_ID("clientId", Scope.ANY),
    PREFETCH("prefetch", 1_000, 0, 1_000_000),
    PREFETCH_BYTES("prefetchBytes", 4 << 20, 1, Integer.MAX_VALUE),
    SYNC_ACKS("syncAcks", Scope.ANY, "false", "true"),
    ALLOWED_CLASSES("allowedClasses", Scope.ANY),
    HEARTBEAT("heartbeat", 15, 0, 65_535),
    CONNECT_TIMEOUT("connectTimeout", 10_000, 1, Integer.MAX_VALUE),
    SEND_TIMEOUT("sendTimeout", 60_000, 1, Integer.MAX_VALUE),
    REQUEST_TIMEOUT("requestTimeout", 60_000, 1, Integer.MAX_VALUE),
    CLOSE_TIMEOUT("closeTimeout", 15_000, 1, Integer.MAX_VALUE),
    FAILOVER("failover", Scope.ANY, "true", "false"),
    FOLLOW_LEADER("followLeader", Scope.ANY, "true", "false"),
    RECONNECT_TIMEOUT("reconnectTimeout", 300_000, 1, Integer.MAX_VALUE),
    RECONNECT_DELAY("reconnectDelay", 50, 1, Integer.MAX_VALUE),
    MAX_RECONNECT_DELAY("maxReconnectDelay", 2_000, 1, Integer.MAX_VALUE),
    AUTH("auth", Scope.TLS, "plain", "external"),
    VERIFY_HOST("verifyHost", Scope.TLS, "true", "false"),
    TRUST_STORE("trustStore", Scope.TLS),
    TRUST_STORE_PASSWORD("trustStorePassword", Scope.TLS),
    KEY_STORE("keyStore", Scope.TLS),
    KEY_STORE_PASSWORD("keyStorePassword", Scope.TLS),
    NAME("name", Scope.EMBEDDED),
    PORT("port", Scope.EMBEDDED, "", new Range(0, 65_535));

    /** The URLs in which an option means something. */
    enum Scope {
        ANY,
        TLS,
        EMBEDDED
    }

    private sealed interface Values {
        boolean admit(String value);

        String describe();
    }

    private record Text() implements Values {
        @Override
        public boolean admit(String value) {
            return !value.isEmpty();
        }

        @Override
        public String describe() {
            return "a value";
        }
    }

    private record Range(long least, long most) implements Values {
        @Override
        public boolean admit(String value) {
            return value.matches("[0-9]{1,10}") && Long.parseLong(value) >= least && Long.parseLong(value) <= most;
        }

        @Override
        public String describe() {
            return "a whole number from " + least + " to " + most;
        }
    }

    private record Either(String first, String second) implements Values {
        @Override
        public boolean admit(String value) {
            return value.equals(first) || value.equals(second);
        }

        @Override
        public String describe() {
            return first + " or " + second;
        }
    }

    private final String key;
    private final Scope scope;
    private final String fallback;

    @SuppressWarnings("ImmutableEnumChecker") // Every kind of Values is a record of immutable fields.
    private final Values values;

    Option(String key, Scope scope) {
        this(key, scope, "", new Text());
    }

    Option(String key, long fallback, long least, long most) {
        this(key, Scope.ANY, Long.toString(fallback), new Range(least, most));
    }

    Option(String key, Scope scope, String fallback, String other) {
        this(key, scope, fallback, new Either(fallback, other));
    }

    Option(String key, Scope scope, String fallback, Values values) {
        this.key = key;
        this.scope = scope;
        this.fallback = fallback;
        this.values = values;
    }

    /** The option's name in a URL. */
    public String key() {
        return key;
    }

    String fallback() {
        return fallback;
    }

    boolean isSecret() {
        return this == TRUST_STORE_PASSWORD || this == KEY_STORE_PASSWORD;
    }

    /** What is wrong with this value in such a URL, to follow the option's name, or null. */
    @Nullable
    String faultOf(String value, Scope url) {
        if (scope != Scope.ANY && scope != url) {
            return "applies only to " + (scope == Scope.TLS ? "amqps://" : "embedded:") + " URLs";
        }
        return values.admit(value) ? null : "needs " + values.describe();
    }

    /** The store without which this value means nothing. */
    Optional<Option> needs(String value) {
        return switch (this) {
            case TRUST_STORE_PASSWORD -> Optional.of(TRUST_STORE);
            case KEY_STORE_PASSWORD -> Optional.of(KEY_STORE);
            case AUTH -> value.equals("external") ? Optional.of(KEY_STORE) : Optional.empty();
            default -> Optional.empty();
        };
    }

    static Optional<Option> named(String key) {
        return Arrays.stream(values()).filter(option -> option.key.equals(key)).findFirst();
    }

    static String keys() {
        return Arrays.stream(values()).map(Option::key).collect(Collectors.joining(", "));
    }
}
