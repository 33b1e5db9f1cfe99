package io.turnout.broker.internal.core.topology;

import io.turnout.broker.internal.routing.ErlangText;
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
                boolean both = asked != null && has != null;
                throw differs(name, describe(asked, both), describe(has, both));
            }
        }
    }

    private static String describe(@Nullable Object value, boolean withoutType) {
        if (value == null) {
            return "none";
        }
        return withoutType
                ? "'" + value + "'"
                : "the value '" + value + "' of type '" + ErlangText.typeName(value) + "'";
    }

    private AmqpException differs(String name, String received, String current) {
        return new AmqpException(
                ReplyCode.PRECONDITION_FAILED,
                "inequivalent arg '" + name + "' for " + subject + ": received " + received + " but current is "
                        + current);
    }
}
