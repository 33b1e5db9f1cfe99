package io.turnout.ra.internal.connection;

import io.turnout.jms.TurnoutXAConnectionFactory;
import io.turnout.ra.internal.settings.Values;
import jakarta.resource.spi.InvalidPropertyException;
import java.io.Serializable;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A broker, and who connects to it. What is null is left to the URL, and a null URL to the client. */
public record Target(
        @Nullable String url,
        @Nullable String user,
        @Nullable String password,
        @Nullable String clientId) implements Serializable {
    private static final String LOCAL_BROKER = "amqp://localhost:5672";

    public Target {
        password = password == null || password.isEmpty() ? null : password;
    }

    /** Fills in what this leaves open. One broker's login never goes to another. */
    public Target over(Target defaults) {
        if (url != null && !url.equals(defaults.url)) {
            return this;
        }
        return new Target(
                defaults.url,
                user == null ? defaults.user : user,
                user == null && password == null ? defaults.password : password,
                clientId == null ? defaults.clientId : clientId);
    }

    public Target as(String otherUser, @Nullable String otherPassword) {
        return new Target(url, otherUser, otherPassword, clientId);
    }

    public Target withoutClientId() {
        return new Target(url, user, password, null);
    }

    Target withoutLogin() {
        return new Target(url, null, null, clientId);
    }

    public Target check() throws InvalidPropertyException {
        try {
            newFactory().close();
        } catch (IllegalArgumentException e) {
            throw Values.invalid("url", "is wrong", e);
        }
        if (user == null && password != null) {
            throw Values.invalid("user", "is needed with 'password'");
        }
        return this;
    }

    /** With the client's own defaults. */
    public TurnoutXAConnectionFactory newFactory() {
        TurnoutXAConnectionFactory factory = new TurnoutXAConnectionFactory(address());
        factory.setUser(user);
        factory.setPassword(password);
        factory.setClientID(clientId);
        return factory;
    }

    /**
     * With the defaults that suit a server. An outage fails a call at once and does not hold its transaction open, a busy
     * bean hides no message from an idle one, and all of a server's factories reach one embedded broker.
     */
    Target forServer() {
        String address = withDefault(withDefault(address(), "failover", "false"), "prefetch", "0");
        boolean inMemory = address.toLowerCase(Locale.ROOT).startsWith("embedded:?");
        return new Target(inMemory ? withDefault(address, "name", "adapter") : address, user, password, clientId);
    }

    private String address() {
        return Objects.requireNonNullElse(url, LOCAL_BROKER);
    }

    private static String withDefault(String url, String option, String value) {
        if (url.contains("?" + option + "=") || url.contains("&" + option + "=")) {
            return url;
        }
        return url + (url.endsWith("?") || url.endsWith("&") ? "" : url.contains("?") ? "&" : "?") + option + "="
                + value;
    }

    /** Shows no password, nor the URL, which may hold one. */
    @Override
    public String toString() {
        return "Target[user=" + user + ", clientId=" + clientId + "]";
    }
}
