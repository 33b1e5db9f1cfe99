package io.turnout.jms.internal.url;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What becomes of each URL option of ActiveMQ, Artemis, Qpid JMS and RabbitMQ. The first rule that matches holds. */
final class Equivalents {
    /** What one option adds to the suggested URL. */
    interface Effect {
        void apply(Suggestion url, String key, String value);
    }

    private record Rule(Pattern keys, Effect effect) {}

    /** The prefixes that say which layer of a client an option is for. The rules are written without them. */
    private static final Pattern LAYER = Pattern.compile("^(?:(?:failover|nested|jms|transport|socket|amqp)\\.)++");

    private static final List<Rule> RULES = List.of(
            rule("user|userName|password", (url, key, value) -> url.addLogin()),
            rule("sslEnabled", Equivalents::tls),
            rule("consumerWindowSize", Equivalents::window),
            rule("maxReconnectAttempts|reconnectAttempts", Equivalents::attempts),
            rule("wireFormat.maxInactivityDuration|connectionTTL|idleTimeout", Equivalents::silence),
            renamed("prefetchPolicy.(all|queuePrefetch)", Option.PREFETCH),
            renamed("blockOnAcknowledge", Option.SYNC_ACKS),
            renamed("connectionTimeout|connection_timeout|connect-timeout-millis", Option.CONNECT_TIMEOUT),
            renamed("timeout", Option.SEND_TIMEOUT),
            renamed("callTimeout", Option.REQUEST_TIMEOUT),
            renamed("initialReconnectDelay|retryInterval", Option.RECONNECT_DELAY),
            renamed("maxRetryInterval", Option.MAX_RECONNECT_DELAY),
            renamed("verifyHostName", Option.VERIFY_HOST),
            renamed("trustStore(Path|Location)|cacertfile", Option.TRUST_STORE),
            renamed("keyStore(Path|Location)", Option.KEY_STORE),
            omitted("prefetchPolicy.maximumPendingMessageLimit", "set max-length in a policy on the broker"),
            omitted(
                    "prefetchPolicy\\..*",
                    "'prefetch' serves queues and topics alike; end one destination's name with"
                            + " ?consumer.prefetchSize=N"),
            omitted(
                    "redeliveryPolicy.*|nonBlockingRedelivery",
                    "the broker redelivers; set delivery-limit, redelivery-delay, redelivery-multiplier and"
                            + " max-redelivery-delay in a policy, or after a queue's name"),
            omitted(
                    "trustedPackages|trustAllPackages|deserialization.*",
                    "list an ObjectMessage's classes as in allowedClasses=com.acme.**"),
            omitted(
                    "startupMaxReconnectAttempts|initialConnectAttempts|failoverOnInitialConnection",
                    "a first connection tries each host once, so retry createConnection"),
            omitted(
                    "ha|randomize|backup.*|priorityBackup|priorityURIs|updateURIs.*|trackMessages|maxCacheSize"
                            + "|failoverAttempts|useTopologyForLoadBalancing|connectionLoadBalancingPolicyClassName",
                    "failover among the listed hosts is on by default"),
            omitted(
                    "useExponentialBackOff|useReconnectBackOff|(reconnect)?BackOffMultiplier|reconnectDelayExponent"
                            + "|retryIntervalMultiplier",
                    "the pause doubles from 'reconnectDelay' to 'maxReconnectDelay'"),
            omitted(
                    "useAsyncSend|forceAsyncSend|blockOnDurableSend|alwaysSyncSend|forceSyncSend|blockOnNonDurableSend",
                    "a persistent send waits for the disk, unless it has a CompletionListener or a transaction"),
            omitted(
                    "optimizeAcknowledge.*|sendAcksAsync|forceAsyncAcks|preAcknowledge|dupsOKBatchSize",
                    "automatic acknowledgements do not wait, unless syncAcks=true"),
            omitted("producerWindowSize|confirmationWindowSize", "the broker paces each producer"),
            omitted("exclusiveConsumer", "end the queue's name with ?consumer.exclusive=true"),
            omitted("useRetroactiveConsumer", "a topic keeps no history, so use a durable subscription"),
            omitted("autoGroup|groupID", "set JMSXGroupID on each message"),
            omitted("messagePrioritySupported|localMessagePriority", "queues always deliver by priority"),
            omitted("useCompression|compressLargeMessages?", "Turnout compresses nothing, so compress the body"),
            omitted("minLargeMessageSize|(wireFormat.)?maxFrameSize", "the broker's max-message-size is the one limit"),
            omitted(
                    "clientFailureCheckPeriod|keepAlive|tcpKeepAlive|soTimeout|soWriteTimeout|useInactivityMonitor",
                    "'heartbeat' finds a dead connection"),
            omitted("trustAll", "put the broker's certificate in 'trustStore'"),
            omitted("(key|trust)?Store(Type|Provider)", "a store's type is told from its file"),
            omitted(
                    "(en|dis)abled(CipherSuites|Protocols)",
                    "set the JVM's jdk.tls.client.protocols and jdk.tls.client.cipherSuites"),
            omitted("saslMechanisms|auth_mechanism", "the login is a password, or with auth=external a certificate"),
            omitted("vhost", "name the vhost after the hosts, as in amqp://host/vhost"),
            omitted(
                    "broker\\..*|brokerConfig|persistent|create|waitForStart|marshal|async",
                    "an embedded broker starts on first use, and keeps messages only with embedded:DIR"),
            omitted(
                    "wireFormat\\..*|tcpNoDelay|.*BufferSize|use(Epoll|KQueue|Nio)|watchTopicAdvisories|daemon|trace",
                    "there is nothing to set in its place"));

    private Equivalents() {}

    /** Empty for a key that is neither Turnout's nor known to be another provider's. */
    static Optional<Effect> of(String key) {
        String bare = LAYER.matcher(key).replaceFirst("");
        for (Option option : Option.values()) {
            if (option.key().equalsIgnoreCase(bare)) {
                return Optional.of(becomes(option));
            }
        }
        for (Rule rule : RULES) {
            if (rule.keys().matcher(bare).matches()) {
                return Optional.of(rule.effect());
            }
        }
        return bare.equals(key) ? Optional.empty() : Optional.of(Equivalents::unknown);
    }

    private static Rule rule(String keys, Effect effect) {
        return new Rule(Pattern.compile(keys, Pattern.CASE_INSENSITIVE), effect);
    }

    private static Rule renamed(String keys, Option option) {
        return rule(keys, becomes(option));
    }

    private static Rule omitted(String keys, String advice) {
        return rule(keys, (url, key, value) -> url.omit(key, advice));
    }

    private static Effect becomes(Option option) {
        return (url, key, value) ->
                url.set(key, option, value.matches("(?i)true|false") ? value.toLowerCase(Locale.ROOT) : value);
    }

    private static void unknown(Suggestion url, String key, String value) {
        url.omit(key, "Turnout has no such option");
    }

    private static void tls(Suggestion url, String key, String value) {
        if (Boolean.parseBoolean(value)) {
            url.useTls();
        }
    }

    private static void window(Suggestion url, String key, String bytes) {
        url.set(key, bytes.equals("0") ? Option.PREFETCH : Option.PREFETCH_BYTES, bytes);
    }

    private static void attempts(Suggestion url, String key, String count) {
        if (count.equals("0")) {
            url.set(key, Option.FAILOVER, "false");
        } else {
            url.omit(key, "the client tries for 'reconnectTimeout' milliseconds, five minutes by default");
        }
    }

    /** They give the silence that ends a connection, in milliseconds. Here that is two heartbeats, in seconds. */
    private static void silence(Suggestion url, String key, String millis) {
        String seconds = millis.matches("-1|[0-9]{1,10}") ? Long.toString((Long.parseLong(millis) + 1999) / 2000) : "";
        url.set(key, Option.HEARTBEAT, seconds);
    }
}
