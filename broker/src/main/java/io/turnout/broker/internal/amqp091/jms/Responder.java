package io.turnout.broker.internal.amqp091.jms;

import io.turnout.broker.internal.amqp091.wire.Wire;
import io.turnout.broker.internal.core.kernel.Refusal;
import io.turnout.broker.internal.core.session.XaFailure;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.amqp.TurnoutMethod;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers one request, if it wants an answer. */
record Responder(Wire wire, int channel, long id) {
    void succeed() {
        succeed(Map.of());
    }

    void succeed(Map<String, @Nullable Object> results) {
        send(ReplyCode.REPLY_SUCCESS, "", results);
    }

    /** Holds the answer until all that the log has been given is synced, whoever gave it. */
    void afterSync() {
        if (id != 0) {
            wire.afterSync();
        }
    }

    void fail(AmqpException error) {
        Map<String, @Nullable Object> results = Map.of();
        if (error instanceof Refusal refusal) {
            results = Map.of("reason", refusal.reason().wireName());
        } else if (error instanceof XaFailure failure) {
            results = Map.of("reason", "xa", "xa-error", failure.errorCode());
        }
        send(error.code(), error.detail(), results);
    }

    private void send(ReplyCode code, String text, Map<String, @Nullable Object> results) {
        if (id != 0) {
            wire.send(channel, new TurnoutMethod.Reply(id, code.code(), text, results));
        }
    }
}
