package io.turnout.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection URL whose options can be changed. Checking it is left to the client. */
final class Url {
    private static final String EMBEDDED = "embedded:";

    private final String place;
    private final List<String> options;

    private Url(String place, List<String> options) {
        this.place = place;
        this.options = options;
    }

    static Url of(String text) {
        String[] parts = text.strip().split("\\?", 2);
        return new Url(parts[0], parts.length == 2 ? List.of(parts[1].split("&", -1)) : List.of());
    }

    /** Sets an option in place of the URL's own, unless the value is null or empty. */
    Url with(String option, @Nullable Object value) {
        String text = textOf(value);
        if (text.isEmpty()) {
            return this;
        }
        String pair = option + "=" + URLEncoder.encode(text, UTF_8).replace("+", "%20");
        return new Url(
                place,
                Stream.concat(without(option).options.stream(), Stream.of(pair)).toList());
    }

    private static String textOf(@Nullable Object value) {
        if (value instanceof Duration time) {
            return Long.toString(time.toMillis());
        }
        return value == null ? "" : value.toString();
    }

    Url without(String option) {
        return new Url(
                place,
                options.stream().filter(pair -> !pair.startsWith(option + "=")).toList());
    }

    boolean isEmbedded() {
        return place.regionMatches(true, 0, EMBEDDED, 0, EMBEDDED.length());
    }

    /** Whether each factory with this URL would start a broker of its own. */
    boolean isPrivate() {
        return place.equalsIgnoreCase(EMBEDDED) && options.stream().noneMatch(pair -> pair.startsWith("name="));
    }

    int hosts() {
        return place.substring(place.lastIndexOf('@') + 1).split(",", -1).length;
    }

    /** The whole URL, secrets included. */
    String text() {
        return options.isEmpty() ? place : place + "?" + String.join("&", options);
    }
}
