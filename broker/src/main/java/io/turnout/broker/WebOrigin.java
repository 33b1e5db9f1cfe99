package io.turnout.broker;

import io.netty.util.NetUtil;
import java.net.IDN;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns an origin as a person typed it into the one text that a browser sends for it. */
final class WebOrigin {
    private static final Pattern PARTS =
            Pattern.compile("(?i)([a-z][a-z0-9+.-]*)://(\\[[^\\]]*\\]|[^:/?#]*)(?::([^/?#]*))?(.*)", Pattern.DOTALL);
    private static final Pattern NAME = Pattern.compile("[a-z0-9_.-]+");
    private static final Pattern ENDS_IN_NUMBER = Pattern.compile("(.*\\.)?(\\d+|0x\\p{XDigit}*)\\.?");
    private static final Pattern IPV4 = Pattern.compile("((0|[1-9]\\d{0,2})\\.){3}(0|[1-9]\\d{0,2})");

    /** {@link IDN} drops or replaces these, and browsers keep them. */
    private static final Pattern DEVIATIONS = Pattern.compile("[\u00DF\u1E9E\u03C2\u200C\u200D]");

    private static final Map<String, Integer> DEFAULT_PORTS = Map.of("http", 80, "https", 443);

    private WebOrigin() {}

    static String serialize(String typed) {
        String text = typed.strip();
        if (text.contains("@")) {
            throw new IllegalArgumentException("websocket-origins takes no user or password in an origin");
        }
        if (text.contains("*")) {
            throw refusal(text, "has a wildcard; list each origin");
        }
        if (text.equalsIgnoreCase("null") || text.regionMatches(true, 0, "file:", 0, 5)) {
            throw refusal(text, "is what any page can claim to be; serve the page over HTTP and list that origin");
        }
        Matcher parts = PARTS.matcher(text);
        if (!parts.matches()) {
            throw refusal(text, "must begin with http:// or https://");
        }
        String scheme = parts.group(1).toLowerCase(Locale.ROOT);
        if (scheme.matches("(amqp)?wss?|amqps?")) {
            throw refusal(text, "is a broker's address; list where the page comes from, with http:// or https://");
        }
        if (!parts.group(4).matches("/?")) {
            throw refusal(text, "must end after the host and port; a browser does not tell which page connects");
        }
        String origin = scheme + "://" + host(text, parts.group(2));
        String port = parts.group(3);
        if (port == null) {
            return origin;
        }
        int number = port.matches("\\d{1,5}") ? Integer.parseInt(port) : 0;
        if (number < 1 || number > 65_535) {
            throw refusal(text, "must have a port from 1 to 65535, or none");
        }
        return number == DEFAULT_PORTS.getOrDefault(scheme, 0) ? origin : origin + ":" + number;
    }

    private static String host(String text, String typed) {
        if (typed.startsWith("[")) {
            if (typed.contains("%") || !NetUtil.isValidIpV6Address(typed)) {
                throw refusal(text, "has no valid IPv6 address");
            }
            return "[" + NetUtil.bytesToIpAddress(NetUtil.createByteArrayFromIpAddressString(typed)) + "]";
        }
        if (DEVIATIONS.matcher(typed).find()) {
            throw refusal(text, "must have its host in the xn-- form");
        }
        String name;
        try {
            name = IDN.toASCII(typed).toLowerCase(Locale.ROOT);
        } catch (IllegalArgumentException e) {
            throw refusal(text, "has no valid host: " + e.getMessage());
        }
        if (!NAME.matcher(name).matches()) {
            throw refusal(text, "has no valid host");
        }
        if (ENDS_IN_NUMBER.matcher(name).matches()
                && !(IPV4.matcher(name).matches() && NetUtil.isValidIpV4Address(name))) {
            throw refusal(text, "must have its IPv4 address as four numbers up to 255, without leading zeros");
        }
        return name;
    }

    private static IllegalArgumentException refusal(String text, String why) {
        return new IllegalArgumentException("websocket-origins: \"" + text.replaceAll("\\p{C}", "?") + "\" " + why);
    }
}
