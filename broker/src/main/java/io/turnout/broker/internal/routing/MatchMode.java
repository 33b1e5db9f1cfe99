package io.turnout.broker.internal.routing;

import io.turnout.internal.amqp.LongBytes;
import io.turnout.internal.mapping.JmsHeaders;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of a headers binding's {@code x-match}. Refusals use RabbitMQ's words, which clients compare. */
enum MatchMode {
    ALL,
    ANY,
    ALL_WITH_X,
    ANY_WITH_X;

    private static final String ARGUMENT = "x-match";

    static MatchMode of(Map<String, @Nullable Object> arguments) {
        if (!arguments.containsKey(ARGUMENT)) {
            return ALL;
        }
        Object value = arguments.get(ARGUMENT);
        if (!(value instanceof String || value instanceof LongBytes)) {
            throw new IllegalArgumentException("Invalid x-match field type " + ErlangText.typeName(value) + " (value "
                    + ErlangText.value(value) + "); expected longstr");
        }
        String mode = value.toString();
        return switch (mode) {
            case "all" -> ALL;
            case "any" -> ANY;
            case "all-with-x" -> ALL_WITH_X;
            case "any-with-x" -> ANY_WITH_X;
            default ->
                throw new IllegalArgumentException("Invalid x-match field value " + ErlangText.value(mode)
                        + "; expected all, any, all-with-x, or any-with-x");
        };
    }

    boolean needsAll() {
        return this == ALL || this == ALL_WITH_X;
    }

    /** The conditions among a binding's arguments, sorted by name. */
    List<HeaderCondition> conditions(Map<String, @Nullable Object> arguments) {
        return arguments.keySet().stream()
                .filter(this::compares)
                .sorted()
                .map(name -> HeaderCondition.of(name, arguments.get(name)))
                .toList();
    }

    private boolean compares(String name) {
        if (this == ALL || this == ANY) {
            return !name.startsWith("x-");
        }
        return !name.equals(ARGUMENT) && !name.equals(JmsHeaders.SELECTOR_ARGUMENT);
    }
}
