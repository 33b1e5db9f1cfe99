package io.turnout.jms.internal.url;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A broker's host, unresolved, and its port. */
public record Endpoint(String host, int port) {
    private static final Pattern FORM =
            Pattern.compile("(?:\\[([0-9A-Za-z:.%]+)]|([\\p{L}\\p{N}._-]+))(?::([0-9]{1,5}))?");

    static int defaultPort(boolean tls) {
        return tls ? 5671 : 5672;
    }

    public static Endpoint parse(String text, int defaultPort) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            // The text is not shown: with its '@' forgotten it would be user:password.
            throw new IllegalArgumentException(
                    "Each broker in the URL must be host, host:port or [IPv6 address]:port, with commas between");
        }
        int port = parts.group(3) == null ? defaultPort : Integer.parseInt(parts.group(3));
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("A port in the URL must be from 1 to 65535");
        }
        return new Endpoint(parts.group(1) == null ? parts.group(2) : parts.group(1), port);
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
