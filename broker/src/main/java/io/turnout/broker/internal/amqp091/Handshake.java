package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.amqp091.jms.JmsConnection;
import io.turnout.broker.internal.amqp091.wire.ReadValve;
import io.turnout.broker.internal.amqp091.wire.Wire;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ConnectionMethod;
import io.turnout.internal.amqp.Method;
import io.turnout.internal.amqp.ReplyCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes a connection from its protocol header to {@code connection.open}. */
final class Handshake {
    static final int MIN_FRAME_MAX = 4096;

    private static final int CHANNEL_MAX = 2047;
    private static final int JMS_CHANNEL_MAX = 65_535;
    private static final List<String> CAPABILITIES = List.of(
            "publisher_confirms",
            "exchange_exchange_bindings",
            "basic.nack",
            "consumer_cancel_notify",
            "connection.blocked",
            "consumer_priorities",
            "authentication_failure_close",
            "per_consumer_qos",
            "direct_reply_to");

    private enum Step {
        START_OK,
        VERDICT,
        TUNE_OK,
        OPEN
    }

    private final Connection connection;
    private Step expected = Step.START_OK;
    private Table clientCapabilities = new Table(Map.of());
    private String user = "";
    private int channelMax = CHANNEL_MAX;

    Handshake(Connection connection) {
        this.connection = connection;
    }

    void start() {
        Map<String, @Nullable Object> capabilities = new LinkedHashMap<>();
        CAPABILITIES.forEach(name -> capabilities.put(name, true));
        JmsConnection.FEATURES.forEach(name -> capabilities.put(name, true));
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        properties.put("product", "Turnout");
        properties.put("version", "0.1.0");
        properties.put("platform", "Java");
        properties.put("capabilities", capabilities);
        connection.wire().send(0, new ConnectionMethod.Start(0, 9, properties, Credentials.MECHANISMS, "en_US"));
    }

    boolean clientHas(String capability) {
        return Boolean.TRUE.equals(clientCapabilities.fields().get(capability));
    }

    int channelMax() {
        return channelMax;
    }

    void handle(Method method) {
        if (expected == Step.START_OK && method instanceof ConnectionMethod.StartOk startOk) {
            logIn(startOk);
        } else if (expected == Step.TUNE_OK && method instanceof ConnectionMethod.TuneOk tuneOk) {
            tune(tuneOk);
        } else if (expected == Step.OPEN && method instanceof ConnectionMethod.Open open) {
            connection.open(user, open.virtualHost());
        } else {
            throw new AmqpException(ReplyCode.COMMAND_INVALID, "unexpected method in the connection handshake");
        }
    }

    private void logIn(ConnectionMethod.StartOk startOk) {
        if (startOk.clientProperties().get("capabilities") instanceof Map) {
            clientCapabilities = new Table(startOk.clientProperties()).table("capabilities");
        }
        Credentials credentials = Credentials.parse(startOk.mechanism(), startOk.response());
        user = credentials.user();
        expected = Step.VERDICT;
        connection.valve().set(ReadValve.Reason.LOGIN, true);
        connection.services().authenticator().logIn(user, credentials.password(), connection.peer(), accepted -> {
            connection.valve().set(ReadValve.Reason.LOGIN, false);
            if (accepted) {
                offerTuning();
            } else {
                refuse(startOk);
            }
        });
    }

    private void offerTuning() {
        expected = Step.TUNE_OK;
        channelMax = clientHas(JmsConnection.SESSIONS) ? JMS_CHANNEL_MAX : CHANNEL_MAX;
        int heartbeat = connection.services().core().kernel().limits().heartbeatSeconds();
        connection.wire().send(0, new ConnectionMethod.Tune(channelMax, Wire.FRAME_MAX, heartbeat));
    }

    private void refuse(ConnectionMethod.StartOk startOk) {
        AmqpException refusal = new AmqpException(
                ReplyCode.ACCESS_REFUSED,
                "Login was refused using authentication mechanism " + startOk.mechanism()
                        + ". For details see the broker logfile.");
        Connection.LOG.warn(
                "Refused the login of user {} from {}",
                Connection.quoted(user),
                connection.peer().address());
        if (clientHas("authentication_failure_close")) {
            connection.fail(refusal, null);
        } else {
            connection.drop();
        }
    }

    private void tune(ConnectionMethod.TuneOk tuneOk) {
        checkWithin("frame_max", tuneOk.frameMax(), MIN_FRAME_MAX, Wire.FRAME_MAX);
        checkWithin("channel_max", tuneOk.channelMax(), 1, channelMax);
        channelMax = tuneOk.channelMax();
        expected = Step.OPEN;
        connection.tune(tuneOk.frameMax(), tuneOk.heartbeat());
    }

    private static void checkWithin(String name, int asked, int min, int max) {
        if (asked == 0 || Integer.compareUnsigned(asked, max) > 0) {
            String value = asked == 0 ? "0 (no limit)" : Integer.toUnsignedString(asked);
            throw new AmqpException(
                    ReplyCode.NOT_ALLOWED,
                    "negotiated " + name + " = " + value + " is higher than the maximum allowed value (" + max + ")");
        }
        if (asked < min) {
            throw new AmqpException(
                    ReplyCode.NOT_ALLOWED,
                    "negotiated " + name + " = " + asked + " is lower than the minimum allowed value (" + min + ")");
        }
    }
}
