package io.turnout.broker.internal.core.policy;

import io.turnout.broker.internal.core.kernel.BoundedSearch;
import io.turnout.broker.internal.core.kernel.Table;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Settings for every queue or exchange whose name matches a pattern. One that could be made is valid. */
public final class Policy {
    private final String name;
    private final BoundedSearch pattern;
    private final ApplyTo applyTo;
    private final long priority;
    private final Map<PolicyKey, Object> values = new EnumMap<>(PolicyKey.class);

    /** Throws {@link IllegalArgumentException}, with a message for the user, on a bad pattern, key or value. */
    public Policy(
            String name, String pattern, ApplyTo applyTo, long priority, Map<String, @Nullable Object> definition) {
        this.name = name;
        this.pattern = compile(pattern);
        this.applyTo = applyTo;
        this.priority = priority;
        definition.forEach((text, value) -> {
            PolicyKey key = PolicyKey.find(text);
            if (key == null) {
                throw new IllegalArgumentException("'" + text + "' is not a policy key; use one of "
                        + Arrays.stream(PolicyKey.values()).map(PolicyKey::text).toList());
            }
            values.put(key, key.checked(value));
        });
    }

    /** The reverse of {@link #attributes}. */
    public static Policy of(Table attributes) {
        return new Policy(
                attributes.text("name"),
                attributes.text("pattern"),
                ApplyTo.parse(attributes.text("apply-to")),
                attributes.number("priority"),
                attributes.table("definition").fields());
    }

    public String name() {
        return name;
    }

    public long priority() {
        return priority;
    }

    /** The policy as it stands in the log and in definitions. */
    public Map<String, @Nullable Object> attributes() {
        Map<String, Object> definition = new LinkedHashMap<>();
        values.forEach((key, value) -> definition.put(key.text(), value));
        Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
        attributes.put("name", name);
        attributes.put("pattern", pattern.source());
        attributes.put("apply-to", applyTo.text());
        attributes.put("priority", priority);
        attributes.put("definition", definition);
        return attributes;
    }

    public boolean matches(ApplyTo kind, String subject) {
        return applyTo.covers(kind) && pattern.finds(subject);
    }

    public @Nullable String alternateExchange() {
        return (String) values.get(PolicyKey.ALTERNATE_EXCHANGE);
    }

    /** The arguments that a queue works by, when it was declared with these valid ones. */
    public Map<String, @Nullable Object> overlay(Map<String, @Nullable Object> declared) {
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>(declared);
        values.forEach((key, value) -> {
            Object own = declared.get(key.queueArgument());
            if (key != PolicyKey.ALTERNATE_EXCHANGE) {
                arguments.put(key.queueArgument(), own == null ? value : key.combine(own, value));
            }
        });
        if (!arguments.containsKey(PolicyKey.DEAD_LETTER_EXCHANGE.queueArgument())) {
            arguments.remove(PolicyKey.DEAD_LETTER_ROUTING_KEY.queueArgument());
        }
        return arguments;
    }

    private static BoundedSearch compile(String pattern) {
        try {
            return new BoundedSearch(pattern);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("'pattern' " + e.getMessage(), e);
        }
    }
}
