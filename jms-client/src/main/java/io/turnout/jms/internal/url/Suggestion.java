package io.turnout.jms.internal.url;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A URL that parses, with words in capitals for what must not or cannot be shown, and what it leaves out and why. */
final class Suggestion {
    private record Setting(String foreignKey, Option option, String value) {}

    private final List<String> hosts = new ArrayList<>();
    private final List<Setting> settings = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Map<String, Set<String>> omittedByAdvice = new LinkedHashMap<>();
    private @Nullable String directory;
    private String vhost = "";
    private boolean tls;
    private boolean login;

    void addHost(String hostAndPort) {
        hosts.add(hostAndPort);
    }

    void embed(String directory) {
        this.directory = directory;
    }

    void useVhost(String encoded) {
        vhost = encoded.isEmpty() ? "" : "/" + escapeStrayPercents(encoded);
    }

    void useTls() {
        tls = true;
    }

    void addLogin() {
        login = true;
    }

    void set(String foreignKey, Option option, String encoded) {
        settings.add(new Setting(foreignKey, option, option.isSecret() ? "PASSWORD" : escapeStrayPercents(encoded)));
    }

    void omit(String foreignKey, String advice) {
        omittedByAdvice.computeIfAbsent(advice, any -> new LinkedHashSet<>()).add("'" + foreignKey + "'");
    }

    void note(String sentence) {
        notes.add(sentence);
    }

    /** The advice as sentences, of which the first has the URL. */
    String spellOut() {
        List<String> sentences = new ArrayList<>();
        sentences.add("Write " + address() + query() + " instead");
        sentences.addAll(notes);
        omittedByAdvice.forEach(
                (advice, keys) -> sentences.add("Leave out " + String.join(", ", keys) + ": " + advice));
        return String.join(". ", sentences);
    }

    private String address() {
        if (directory != null) {
            return BrokerUrl.EMBEDDED_PREFIX + directory;
        }
        List<String> named = hosts.isEmpty() ? List.of("HOST") : hosts;
        return (tls ? "amqps://" : "amqp://")
                + (login ? "USER:PASSWORD@" : "")
                + named.stream().map(this::endpoint).distinct().collect(joining(","))
                + vhost;
    }

    private String endpoint(String host) {
        int port = Endpoint.defaultPort(tls);
        try {
            return Endpoint.parse(host, port).toString();
        } catch (IllegalArgumentException malformed) {
            return "HOST:" + port;
        }
    }

    /** Settings are checked last, since any option may turn TLS on. */
    private String query() {
        Option.Scope scope = directory != null ? Option.Scope.EMBEDDED : tls ? Option.Scope.TLS : Option.Scope.ANY;
        Map<Option, String> options = new EnumMap<>(Option.class);
        for (Setting setting : settings) {
            Option option = setting.option();
            String fault = option.faultOf(setting.value(), scope);
            if (fault != null) {
                omit(setting.foreignKey(), "Turnout's '" + option.key() + "' " + fault);
            } else if (!options.computeIfAbsent(option, any -> setting.value()).equals(setting.value())) {
                omit(setting.foreignKey(), "'" + option.key() + "' has one value for the whole URL");
            }
        }
        for (Option option : List.copyOf(options.keySet())) {
            option.needs(options.getOrDefault(option, "")).ifPresent(store -> options.putIfAbsent(store, "FILE"));
        }
        return options.isEmpty()
                ? ""
                : options.entrySet().stream()
                        .map(entry -> entry.getKey().key() + "=" + entry.getValue())
                        .collect(joining("&", "?", ""));
    }

    private static String escapeStrayPercents(String text) {
        return text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace(" ", "%20");
    }
}
