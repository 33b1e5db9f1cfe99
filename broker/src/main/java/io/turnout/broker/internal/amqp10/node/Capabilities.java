package io.turnout.broker.internal.amqp10.node;

import java.util.Arrays;
import java.util.List;
import org.apache.qpid.protonj2.types.Symbol;
import org.jspecify.annotations.Nullable;

/** The symbols by which JMS clients say what they mean, and those that the broker offers. */
public final class Capabilities {
    public static final Symbol SOLE_CONNECTION = Symbol.valueOf("sole-connection-for-container");
    public static final Symbol ANONYMOUS_RELAY = Symbol.valueOf("ANONYMOUS-RELAY");
    public static final Symbol DELAYED_DELIVERY = Symbol.valueOf("DELAYED_DELIVERY");
    public static final Symbol SHARED_SUBSCRIPTIONS = Symbol.valueOf("SHARED-SUBS");
    static final Symbol QUEUE = Symbol.valueOf("queue");
    static final Symbol TOPIC = Symbol.valueOf("topic");
    static final Symbol TEMPORARY_QUEUE = Symbol.valueOf("temporary-queue");
    static final Symbol TEMPORARY_TOPIC = Symbol.valueOf("temporary-topic");
    static final Symbol SHARED = Symbol.valueOf("shared");
    static final Symbol GLOBAL = Symbol.valueOf("global");

    private static final List<Symbol> OF_TERMINI =
            List.of(QUEUE, TOPIC, TEMPORARY_QUEUE, TEMPORARY_TOPIC, SHARED, GLOBAL);

    private Capabilities() {}

    public static boolean has(Symbol @Nullable [] capabilities, Symbol wanted) {
        return capabilities != null && Arrays.asList(capabilities).contains(wanted);
    }

    static boolean meanTopic(Symbol @Nullable [] capabilities) {
        return has(capabilities, TOPIC) || has(capabilities, TEMPORARY_TOPIC);
    }

    /** Those of a terminus's capabilities that the broker honours, or null for none. */
    static Symbol @Nullable [] honoured(Symbol @Nullable [] asked) {
        Symbol[] known = OF_TERMINI.stream().filter(each -> has(asked, each)).toArray(Symbol[]::new);
        return known.length == 0 ? null : known;
    }
}
