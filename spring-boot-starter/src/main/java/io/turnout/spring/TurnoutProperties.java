package io.turnout.spring;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code turnout.*} properties. What is said of each below is what an IDE shows.
 *
 * @param enabled Whether to use Turnout. With false, another provider's starter can take over.
 * @param url Where the broker is: amqp[s]://host:port[,host:port][/vhost][?option=value], or embedded:[DIR] for one in
 *     this JVM. Required.
 * @param user Login name, in place of the URL's.
 * @param password Login password, in place of the URL's.
 * @param prefetch Messages that a consumer fetches ahead. Use 0 for listeners with long jobs.
 * @param allowedClasses Patterns of the classes that an ObjectMessage may hold, such as com.acme.**.
 * @param connectTimeout Longest wait to reach and log in to one address.
 * @param sendTimeout Longest wait in a send, reconnection included.
 * @param requestTimeout Longest wait in any other call to the broker, such as a commit.
 * @param reconnectTimeout How long to keep trying to restore a lost connection.
 */
@ConfigurationProperties(prefix = "turnout", ignoreUnknownFields = false)
record TurnoutProperties(
        @DefaultValue("true") boolean enabled,
        @Nullable String url,
        @Nullable String user,
        @Nullable String password,
        @Nullable Integer prefetch,
        @Nullable List<String> allowedClasses,
        @Nullable Duration connectTimeout,
        @Nullable Duration sendTimeout,
        @Nullable Duration requestTimeout,
        @Nullable Duration reconnectTimeout,
        @DefaultValue Ssl ssl,
        @DefaultValue Pool pool,
        @DefaultValue Health health) {

    @Override
    public String toString() {
        return "turnout.*";
    }

    /**
     * For an {@code amqps} URL.
     *
     * @param trustStore Path of a PEM or PKCS#12 file of trusted certificates, in place of the JVM's.
     * @param trustStorePassword Password of the trust store.
     * @param keyStore Path of a PEM or PKCS#12 file with the client's certificate and key.
     * @param keyStorePassword Password of the key store.
     */
    record Ssl(
            @Nullable String trustStore,
            @Nullable String trustStorePassword,
            @Nullable String keyStore,
            @Nullable String keyStorePassword) {

        @Override
        public String toString() {
            return "turnout.ssl.*";
        }
    }

    /**
     * Named as in Boot's ActiveMQ and Artemis starters, and with their defaults.
     *
     * @param enabled Whether to pool with org.messaginghub:pooled-jms, in place of Spring's cache.
     * @param maxConnections Most connections in the pool.
     * @param maxSessionsPerConnection Most sessions in use on one connection.
     * @param blockIfFull Whether to wait for a session when all are in use, and not throw.
     * @param blockIfFullTimeout Longest wait for a session. Negative means no limit.
     * @param idleTimeout How long an unused connection stays in the pool.
     * @param timeBetweenExpirationCheck Pause between checks for idle connections. Negative means no checks.
     * @param useAnonymousProducers Whether a session uses one producer for all destinations.
     */
    record Pool(
            @DefaultValue("false") boolean enabled,
            @DefaultValue("1") int maxConnections,
            @DefaultValue("500") int maxSessionsPerConnection,
            @DefaultValue("true") boolean blockIfFull,
            @DefaultValue("-1ms") Duration blockIfFullTimeout,
            @DefaultValue("30s") Duration idleTimeout,
            @DefaultValue("-1ms") Duration timeBetweenExpirationCheck,
            @DefaultValue("true") boolean useAnonymousProducers) {}

    /**
     * The {@code jms} health indicator.
     *
     * @param timeout How long the broker has to accept a login before the jms health indicator says DOWN.
     */
    record Health(@DefaultValue("5s") Duration timeout) {
        Health {
            if (timeout.toMillis() < 1 || timeout.toMillis() > Integer.MAX_VALUE) {
                throw new BadSetting("turnout.health.timeout is out of range", "Give a time such as 5s");
            }
        }
    }
}
