package io.turnout.internal.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.turnout.internal.amqp.WireText;
import java.net.URLDecoder;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** An exchange and a routing key, written {@code /exchanges/X} or {@code /exchanges/X/key} with each part percent-encoded. */
public record ExchangeAddress(String exchange, String routingKey) {
    public static final String PREFIX = "/exchanges/";

    /**
     * The address, or null if the name does not start with {@link #PREFIX}.
     *
     * @throws IllegalArgumentException if it starts so and is malformed
     */
    public static @Nullable ExchangeAddress parse(String name) {
        if (!name.startsWith(PREFIX)) {
            return null;
        }
        String[] parts = name.substring(PREFIX.length()).split("/", -1);
        if (parts.length > 2) {
            throw invalid(name, "write a slash inside the exchange or the key as %2F");
        }
        if (parts[0].isEmpty()) {
            throw invalid(name, "it names no exchange");
        }
        return new ExchangeAddress(decode(parts[0], name), parts.length == 2 ? decode(parts[1], name) : "");
    }

    public String format() {
        return PREFIX + encode(exchange) + (routingKey.isEmpty() ? "" : "/" + encode(routingKey));
    }

    // The JDK's codec is for forms, where a plus is a space; in an address it is a plus.
    static String encode(String part) {
        return URLEncoder.encode(part, UTF_8).replace("+", "%20");
    }

    static String decode(String part, String name) {
        String decoded;
        try {
            decoded = URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw invalid(name, "a percent sign needs two hexadecimal digits; write a literal one as %25");
        }
        if (!WireText.fitsShortString(decoded)) {
            throw invalid(name, "the exchange and the key can have at most 255 bytes each");
        }
        return decoded;
    }

    private static IllegalArgumentException invalid(String name, String reason) {
        return new IllegalArgumentException("'" + name + "' is not an address of the form /exchanges/X/key: " + reason);
    }
}
