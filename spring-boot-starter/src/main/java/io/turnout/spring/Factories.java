package io.turnout.spring;

import io.turnout.jms.TurnoutConnectionFactory;
import io.turnout.jms.TurnoutXAConnectionFactory;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Makes a context's factories, all for one broker. Whatever wraps them depends on this bean, so an embedded broker is
 * the last thing to stop.
 */
final class Factories implements AutoCloseable {
    private final TurnoutProperties properties;
    private final Url url;
    private final List<TurnoutConnectionFactory> made = new CopyOnWriteArrayList<>();

    Factories(TurnoutProperties properties) {
        this.properties = properties;
        Url given = withStores(withOptions(required(properties.url()), properties), properties.ssl());
        this.url = given.isPrivate() ? given.with("name", UUID.randomUUID()) : given;
        try {
            new TurnoutConnectionFactory(url.text()).close();
        } catch (IllegalArgumentException e) {
            throw refusal(e);
        }
    }

    private static Url required(@Nullable String url) {
        if (url == null || url.isBlank()) {
            throw new BadSetting(
                    "turnout.url is not set",
                    "Set it to your broker, such as amqp://localhost:5672, or in tests to embedded: for a broker in"
                            + " this JVM. To use another JMS provider, set turnout.enabled=false");
        }
        if (url.contains("${")) {
            throw new BadSetting(
                    "turnout.url has a ${...} placeholder without a value",
                    "Define the property or environment variable that it names");
        }
        return Url.of(url);
    }

    private static Url withOptions(Url url, TurnoutProperties properties) {
        return url.with("prefetch", properties.prefetch())
                .with("allowedClasses", StringUtils.collectionToCommaDelimitedString(properties.allowedClasses()))
                .with("connectTimeout", properties.connectTimeout())
                .with("sendTimeout", properties.sendTimeout())
                .with("requestTimeout", properties.requestTimeout())
                .with("reconnectTimeout", properties.reconnectTimeout());
    }

    /** Tests that change only the URL inherit the stores, and an embedded broker has no connection to secure. */
    private static Url withStores(Url url, TurnoutProperties.Ssl ssl) {
        if (url.isEmbedded()) {
            return url;
        }
        return url.with("trustStore", stripped(ssl.trustStore()))
                .with("trustStorePassword", ssl.trustStorePassword())
                .with("keyStore", stripped(ssl.keyStore()))
                .with("keyStorePassword", ssl.keyStorePassword());
    }

    private static @Nullable String stripped(@Nullable String text) {
        return text == null || text.isBlank() ? null : text.strip();
    }

    private static BadSetting refusal(IllegalArgumentException cause) {
        return new BadSetting(
                "Turnout cannot use its settings: " + cause.getMessage(),
                "Correct turnout.url, or the turnout.* property that sets the option");
    }

    /** Starts it with the context, so that its port is open and its faults show before any message is sent. */
    void startEmbeddedBroker() {
        if (!url.isEmbedded()) {
            return;
        }
        try {
            plain().createConnection().close();
        } catch (JMSException e) {
            close();
            throw new BadSetting(
                    String.valueOf(e.getMessage()), "Put that right, or set turnout.url to a running broker");
        }
    }

    TurnoutConnectionFactory plain() {
        return adopt(new TurnoutConnectionFactory(url.text()));
    }

    TurnoutXAConnectionFactory xa() {
        return adopt(new TurnoutXAConnectionFactory(url.text()));
    }

    /** One that tries every host within the time, and does not take the client ID from the application. */
    TurnoutConnectionFactory forProbing(Duration timeout) {
        Url brief = url.without("clientId")
                .with("failover", false)
                .with("connectTimeout", Math.max(1, timeout.toMillis() / url.hosts()))
                .with("closeTimeout", timeout);
        return adopt(new TurnoutConnectionFactory(brief.text()));
    }

    private <F extends TurnoutConnectionFactory> F adopt(F factory) {
        factory.setUser(stripped(properties.user()));
        if (StringUtils.hasLength(properties.password())) {
            factory.setPassword(properties.password());
        }
        made.add(factory);
        return factory;
    }

    @Override
    public void close() {
        made.forEach(TurnoutConnectionFactory::close);
    }
}
