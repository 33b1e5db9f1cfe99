package io.turnout.jms.internal.url;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads another provider's URL, only to say what to write in its place. It is never followed: its port is that of
 * another protocol, and its host most likely still runs the old broker.
 */
final class ForeignUrl {
    private static final String SCHEME = "[a-z][a-z0-9+.-]*://";
    private static final String NEXT_MEMBER = "[,|#][(\\s]*(?=" + SCHEME + ")";

    private static final Pattern OWN_SCHEME = pattern("amqps?://|embedded:");
    private static final Pattern LIST_OF_URLS = pattern("[^?]*,\\s*amqps?://");
    private static final Pattern SECRET_KEY = pattern("password|passwd|pwd|secret|token|credentials");
    private static final Pattern PRIVATE_VALUE =
            pattern("((?:" + SECRET_KEY + "|user|username)=).*?(?=[&;]|" + NEXT_MEMBER + "|\\)\\?|$)");
    private static final Pattern LOGIN = pattern("(?<=://)[^/?@]*@");
    private static final Pattern MEMBERS = pattern(NEXT_MEMBER);
    private static final Pattern WRAPPER = pattern("^(?:(?:failover|fanout|static|masterslave):(?://)?|[(\\s])*+");

    private static final Pattern IBM_HOST = pattern("([\\w.:-]+)\\s*\\([0-9]+\\)");
    private static final Pattern IN_VM = pattern("vm:(?://([\\w.-]+))?.*");
    private static final Pattern DISCOVERY = pattern("(?:discovery|multicast|zeroconf|peer|udp|jgroups):.*");
    private static final Pattern NETWORK = pattern("([a-z][a-z0-9+.-]*)://([^/)]*)(?:/([^)]*))?[)\\s]*");
    private static final Pattern TLS = pattern("(?:ssl|amqps|wss|https|tcps|t3s|smfs)://|sslEnabled=true");

    private final Suggestion suggestion = new Suggestion();
    private boolean afterSecret;

    private ForeignUrl() {}

    /** The message that refuses this URL, if it has another provider's form or options. */
    static Optional<String> refusalOf(String url) {
        String masked = PRIVATE_VALUE.matcher(url.strip()).replaceAll("$1");
        String text = LOGIN.matcher(masked).replaceAll("");
        boolean ownForm = OWN_SCHEME.matcher(url).lookingAt()
                && !LIST_OF_URLS.matcher(text).lookingAt();
        // With a stray '@', any part of the URL may be a piece of a password.
        boolean legible = !text.contains("@");
        if (ownForm && !(legible && hasForeignOption(text))) {
            return Optional.empty();
        }
        ForeignUrl foreign = new ForeignUrl();
        if (masked.contains("@")) {
            foreign.suggestion.addLogin();
        }
        if (!legible) {
            foreign.readTls(text);
            foreign.suggestion.note("Write '/', '?' and '@' in a password, vhost or option as %2F, %3F and %40");
        } else if (!foreign.read(text)) {
            return Optional.empty();
        }
        String fault = ownForm ? "The URL has another provider's options. " : "This is not a Turnout URL. ";
        return Optional.of(fault + foreign.suggestion.spellOut());
    }

    private static boolean hasForeignOption(String url) {
        String[] parts = url.split("\\?", 2);
        return parts.length == 2
                && Arrays.stream(parts[1].split("&"))
                        .map(pair -> pair.split("=", 2)[0])
                        .anyMatch(key -> Option.named(key).isEmpty()
                                && Equivalents.of(key).isPresent());
    }

    /** Whether the text names a broker in any way that is known. */
    private boolean read(String text) {
        if (text.regionMatches(true, 0, "fanout:", 0, "fanout:".length())) {
            suggestion.note("A message goes to one broker, never to all in the list");
        }
        boolean known = false;
        for (String member : MEMBERS.split(text, -1)) {
            String[] parts = member.split("[?;]", 2);
            known |= readAddress(WRAPPER.matcher(parts[0]).replaceFirst(""));
            if (parts.length == 2) {
                Arrays.stream(parts[1].split("[?&;]")).forEach(this::readOption);
            }
        }
        return known;
    }

    private boolean readAddress(String address) {
        Matcher inVm = IN_VM.matcher(address);
        Matcher network = NETWORK.matcher(address);
        if (address.regionMatches(true, 0, BrokerUrl.EMBEDDED_PREFIX, 0, BrokerUrl.EMBEDDED_PREFIX.length())) {
            suggestion.embed(address.substring(BrokerUrl.EMBEDDED_PREFIX.length()));
        } else if (inVm.matches()) {
            suggestion.embed("");
            suggestion.set("vm:", Option.NAME, inVm.group(1) == null ? "localhost" : inVm.group(1));
            suggestion.note("It needs turnout-broker on the class path; to keep messages, write embedded:DIR");
        } else if (DISCOVERY.matcher(address).matches()) {
            suggestion.note("Brokers are not discovered, so list them with commas between");
        } else if (network.matches()) {
            readTls(address);
            readHosts(network.group(1).toLowerCase(Locale.ROOT), network.group(2));
            if (network.group(3) != null && OWN_SCHEME.matcher(address).lookingAt()) {
                suggestion.useVhost(network.group(3));
            }
        } else if (IBM_HOST.matcher(address).lookingAt()) {
            IBM_HOST.matcher(address)
                    .results()
                    .map(match -> match.group(1))
                    .forEach(host -> suggestion.addHost(host.contains(":") ? "[" + host + "]" : host));
            suggestion.note("There is no channel, and a vhost takes the place of a queue manager");
        } else {
            return false;
        }
        return true;
    }

    private void readTls(String text) {
        if (TLS.matcher(text).find()) {
            suggestion.useTls();
        }
    }

    private void readHosts(String scheme, String hosts) {
        if (scheme.equals("tibjmsnaming")) {
            suggestion.note(
                    "For JNDI, use io.turnout.jms.TurnoutInitialContextFactory, and list the names in its properties");
        }
        boolean keepsPort = scheme.matches("amqps?");
        for (String typed : hosts.split(",", -1)) {
            String host = keepsPort ? typed.strip() : typed.strip().replaceFirst(":[0-9]+$", "");
            // TIBCO takes a port alone for one on this machine.
            suggestion.addHost(host.matches("[0-9]*") ? "localhost" : host);
        }
    }

    private void readOption(String pair) {
        String[] parts = pair.replaceFirst("[)\\s]+$", "").split("=", 2);
        String key = parts[0].strip();
        if (key.isEmpty()) {
            return;
        }
        Optional<Equivalents.Effect> effect = Equivalents.of(key);
        if (effect.isPresent()) {
            effect.get().apply(suggestion, key, parts.length == 2 ? parts[1].strip() : "");
        } else if (afterSecret || !key.matches("[\\w.-]+")) {
            suggestion.note("An unknown option is left out, and not shown since it may be part of a password");
        } else {
            suggestion.omit(key, "Turnout has no such option");
        }
        afterSecret |= SECRET_KEY.matcher(pair).find();
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }
}
