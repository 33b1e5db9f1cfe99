package io.turnout.jms.internal.url;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The checked options of one URL. */
public final class Options {
    private final Map<Option, String> given;

    private Options(Map<Option, String> given) {
        this.given = given;
    }

    static Options parse(String query, Option.Scope scope) {
        Map<Option, String> given = new EnumMap<>(Option.class);
        boolean afterSecret = false;
        for (String pair : query.split("&", -1)) {
            if (pair.isEmpty()) {
                continue;
            }
            int equals = pair.indexOf('=');
            String key = equals < 0 ? pair : pair.substring(0, equals);
            Option option = Option.named(key).orElse(null);
            if (option == null) {
                // What follows a password may be the rest of it.
                String which = afterSecret ? "after a password (write a '&' in a password as %26)" : "'" + key + "'";
                throw new IllegalArgumentException(
                        "Unknown URL option " + which + ". The options are " + Option.keys());
            }
            String value = equals < 0 ? "" : BrokerUrl.decode(pair.substring(equals + 1), "option '" + key + "'");
            String fault = option.faultOf(value, scope);
            if (fault != null) {
                throw new IllegalArgumentException("URL option '" + key + "' " + fault);
            }
            if (given.put(option, value) != null) {
                throw new IllegalArgumentException("URL option '" + key + "' is given twice");
            }
            afterSecret = option.isSecret();
        }
        given.forEach((option, value) -> option.needs(value).ifPresent(needed -> {
            if (!given.containsKey(needed)) {
                throw new IllegalArgumentException(
                        "URL option '" + option.key() + "' also needs '" + needed.key() + "'");
            }
        }));
        return new Options(given);
    }

    /** The option's text, or null if the URL does not give it. */
    public @Nullable String text(Option option) {
        return given.get(option);
    }

    public int number(Option option) {
        return Integer.parseInt(given.getOrDefault(option, option.fallback()));
    }

    public boolean flag(Option option) {
        return Boolean.parseBoolean(given.getOrDefault(option, option.fallback()));
    }

    public List<String> list(Option option) {
        return Arrays.stream(given.getOrDefault(option, "").split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    public boolean usesCertificateLogin() {
        return "external".equals(given.get(Option.AUTH));
    }
}
