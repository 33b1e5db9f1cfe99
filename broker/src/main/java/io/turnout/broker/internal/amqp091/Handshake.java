package io.turnout.broker.internal.amqp091;

import io.turnout.broker.internal.amqp091.jms.JmsConnection;
import io.turnout.broker.internal.amqp091.wire.Wire;
import io.turnout.broker.internal.connection.Introduction;
import io.turnout.broker.internal.connection.Product;
import io.turnout.broker.internal.connection.ReadValve;
import io.turnout.broker.internal.core.kernel.Limits;
import io.turnout.broker.internal.core.kernel.Table;
import io.turnout.broker.internal.security.Audit;
import io.turnout.broker.internal.security.Authenticator;
import io.turnout.broker.internal.security.Authenticator.Verdict;
import io.turnout.broker.internal.security.Credentials;
import io.turnout.internal.amqp.AmqpException;
import io.turnout.internal.amqp.ConnectionMethod;
import io.turnout.internal.amqp.Method;
import io.turnout.internal.amqp.ReplyCode;
import io.turnout.internal.mapping.WireNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private Map<String, Object> introduction = Map.of();
    private String user = "";
    private int heartbeatSeconds;
    private int channelMax = CHANNEL_MAX;

    Handshake(Connection connection) {
        this.connection = connection;
    }

    void start() {
        Map<String, @Nullable Object> capabilities = new LinkedHashMap<>();
        CAPABILITIES.forEach(name -> capabilities.put(name, true));
        JmsConnection.FEATURES.forEach(name -> capabilities.put(name, true));
        Map<String, @Nullable Object> properties = new LinkedHashMap<>();
        properties.put("product", Product.NAME);
        properties.put("version", Product.VERSION);
        properties.put("platform", "Java");
        properties.put("cluster_name", "turnout");
        properties.put("copyright", "Copyright the Turnout authors");
        properties.put("information", "Licensed under the Apache License, Version 2.0");
        properties.put("capabilities", capabilities);
        Optional.ofNullable(connection.services().cluster())
                .ifPresent(id -> properties.put(WireNames.CLUSTER, id.toString()));
        Optional.ofNullable(connection.directAddress()).ifPresent(address -> properties.put(WireNames.LEADER, address));
        String mechanisms =
                "PLAIN AMQPLAIN" + (connection.peer().certificateName() == null ? "" : " " + Credentials.EXTERNAL);
        connection.wire().send(0, new ConnectionMethod.Start(0, 9, properties, mechanisms, "en_US"));
    }

    boolean clientHas(String capability) {
        return Boolean.TRUE.equals(clientCapabilities.fields().get(capability));
    }

    Map<String, Object> introduction() {
        return introduction;
    }

    int heartbeatSeconds() {
        return heartbeatSeconds;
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
        introduction = Introduction.of(startOk.clientProperties());
        Authenticator authenticator = connection.services().authenticator();
        String certified = connection.peer().certificateName();
        expected = Step.VERDICT;
        if (certified != null && startOk.mechanism().equals(Credentials.EXTERNAL)) {
            user = certified;
            conclude(authenticator.logInByCertificate(connection.peer()), startOk.mechanism());
            return;
        }
        Credentials credentials = Credentials.parse(startOk.mechanism(), startOk.response());
        user = credentials.user();
        connection.valve().set(ReadValve.Reason.LOGIN, true);
        authenticator.logIn(user, credentials.password(), connection.peer(), verdict -> {
            connection.valve().set(ReadValve.Reason.LOGIN, false);
            conclude(verdict, startOk.mechanism());
        });
    }

    private void conclude(Verdict verdict, String mechanism) {
        if (verdict != Verdict.ACCEPTED) {
            Audit.refusedLogin(user, connection.peer().address(), "AMQP 0-9-1", verdict);
        }
        switch (verdict) {
            case ACCEPTED -> offerTuning();
            case REFUSED ->
                refuse(
                        ReplyCode.ACCESS_REFUSED,
                        "Login was refused using authentication mechanism " + mechanism
                                + ". For details see the broker logfile.");
            case THROTTLED ->
                refuse(
                        ReplyCode.ACCESS_REFUSED,
                        "this address has reached max-failed-logins (" + limits().maxFailedLogins()
                                + "); try again in a minute");
            // Not an access refusal, which clients take as final.
            case BUSY ->
                refuse(
                        ReplyCode.CONNECTION_FORCED,
                        Authenticator.MAX_WAITING + " passwords are waiting to be checked; try again");
        }
    }

    private Limits limits() {
        return connection.services().core().kernel().limits();
    }

    private void offerTuning() {
        expected = Step.TUNE_OK;
        channelMax =
                Math.min(clientHas(JmsConnection.SESSIONS) ? JMS_CHANNEL_MAX : CHANNEL_MAX, limits().maxChannels());
        int heartbeat = limits().heartbeatSeconds();
        connection.wire().send(0, new ConnectionMethod.Tune(channelMax, Wire.FRAME_MAX, heartbeat));
    }

    private void refuse(ReplyCode code, String reason) {
        if (clientHas("authentication_failure_close")) {
            connection.fail(new AmqpException(code, reason), null);
        } else {
            connection.drop();
        }
    }

    private void tune(ConnectionMethod.TuneOk tuneOk) {
        checkWithin("frame_max", tuneOk.frameMax(), MIN_FRAME_MAX, Wire.FRAME_MAX);
        checkWithin("channel_max", tuneOk.channelMax(), 1, channelMax);
        channelMax = tuneOk.channelMax();
        heartbeatSeconds = tuneOk.heartbeat();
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
