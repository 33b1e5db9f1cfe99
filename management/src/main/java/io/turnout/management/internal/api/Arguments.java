package io.turnout.management.internal.api;

import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.internal.amqp.FieldTables;
import io.turnout.internal.amqp.WireText;
import io.turnout.management.internal.http.HttpError;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the fields that the bodies for queues, exchanges, bindings and messages have in common. */
final class Arguments {
    /** About what an AMQP frame would have let through. */
    private static final int MAX_BYTES = 128 * 1024;

    private Arguments() {}

    /** They take the way through the codec here, so that the log never meets a value that it cannot hold. */
    static Map<String, @Nullable Object> of(Table body) {
        Map<String, @Nullable Object> arguments = tableIn(body, "arguments").fields();
        if (FieldTables.encode(Map.of("arguments", arguments)).length > MAX_BYTES) {
            throw HttpError.badRequest("'arguments' may take " + MAX_BYTES + " bytes");
        }
        return FieldTables.decode(FieldTables.encode(arguments));
    }

    /** Clients written in PHP and Erlang send an empty object as an empty list. */
    static Table tableIn(Table body, String name) {
        return List.of().equals(body.fields().get(name)) ? new Table(Map.of()) : body.table(name);
    }

    /** False if absent. rabbitmqadmin sends these as strings. */
    static boolean flag(Table body, String name) {
        Object value = body.fields().get(name);
        return "true".equals(value) || (!"false".equals(value) && body.flag(name));
    }

    /** Unlike on AMQP, what does not say is durable. */
    static boolean durable(Table body) {
        return body.fields().get("durable") == null || flag(body, "durable");
    }

    static String routingKey(Table body) {
        String key = Objects.requireNonNullElse(body.optionalText("routing_key"), "");
        if (!WireText.fitsShortString(key)) {
            throw HttpError.badRequest("'routing_key' is longer than " + WireText.SHORT_STRING_MAX_BYTES + " bytes");
        }
        return key;
    }
}
