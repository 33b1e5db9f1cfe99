package io.turnout.broker.internal.core.topology;

import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.FieldTables;
import io.turnout.internal.amqp.ReplyCode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares a repeated declaration with the one that stands, and refuses a difference in RabbitMQ's words. */
record Equivalence(String subject) {
    void check(String name, Object received, Object current) {
        if (!received.equals(current)) {
            throw differs(name, "'" + received + "'", "'" + current + "'");
        }
    }

    void checkArguments(
            List<String> names, Map<String, @Nullable Object> received, Map<String, @Nullable Object> current) {
        for (String name : names) {
            Object asked = received.get(name);
            Object has = current.get(name);
            if (!FieldTables.equivalent(asked, has)) {
                boolean alike = asked != null && has != null && typeOf(asked).equals(typeOf(has));
                throw differs(name, describe(asked, alike), describe(has, alike));
            }
        }
    }

    private static String describe(@Nullable Object value, boolean withoutType) {
        if (value == null) {
            return "none";
        }
        return withoutType ? "'" + value + "'" : "the value '" + value + "' of type '" + typeOf(value) + "'";
    }

    private static String typeOf(Object value) {
        return switch (value.getClass().getSimpleName()) {
            case "Boolean" -> "bool";
            case "Byte" -> "byte";
            case "Short" -> "short";
            case "Integer" -> "signedint";
            case "Long" -> "long";
            default -> "longstr";
        };
    }

    private AmqpException differs(String name, String received, String current) {
        return new AmqpException(
                ReplyCode.PRECONDITION_FAILED,
                "inequivalent arg '" + name + "' for " + subject + ": received " + received + " but current is "
                        + current);
    }
}
