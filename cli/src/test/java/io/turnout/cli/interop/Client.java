package io.turnout.cli.interop;

import io.turnout.cli.interop.Place.Kind;
import io.turnout.jms.TurnoutConnectionFactory;
import java.util.List;
import java.util.Set;
import org.apache.qpid.jms.JmsConnectionFactory;

/** The clients of the matrix, and what each can express. */
enum Client {
    TURNOUT_JMS,
    QPID_JMS,
    RABBITMQ_JAVA,
    PIKA,
    PROTON,
    RHEA;

    private static final Set<String> COMMON = Set.of("null", "boolean", "int", "long", "string");
    private static final Set<String> SIZED = Set.of("byte", "short", "float", "double");
    private static final Set<String> BEYOND_JMS = Set.of("binary", "timestamp");

    Peer connect(int port) throws Exception {
        String url = "amqp://127.0.0.1:" + port;
        return switch (this) {
            case TURNOUT_JMS -> new JmsPeer(new TurnoutConnectionFactory(url + "?failover=false"), true);
            // Left to itself this client drops expired messages, and would hide a broker that delivers them.
            case QPID_JMS -> new JmsPeer(new JmsConnectionFactory(url + "?jms.localMessageExpiry=false"), false);
            case RABBITMQ_JAVA -> new RabbitPeer(url);
            case PIKA -> new ProcessPeer("/usr/bin/python3", "src/test/python/matrix_pika.py", url);
            case PROTON -> new ProcessPeer("/usr/bin/python3", "src/test/python/matrix_proton.py", url);
            case RHEA -> new ProcessPeer("node", "src/test/node/matrix-rhea.mjs", url);
        };
    }

    boolean isJava() {
        return isJms() || this == RABBITMQ_JAVA;
    }

    boolean isJms() {
        return this == TURNOUT_JMS || this == QPID_JMS;
    }

    boolean isAmqp091() {
        return this == RABBITMQ_JAVA || this == PIKA;
    }

    /** Qpid JMS can neither set nor show a content type, so to it JSON is text like any other. */
    boolean knowsContentTypes() {
        return this != QPID_JMS;
    }

    List<Kind> replyPlaces() {
        if (isJms()) {
            return List.of(Kind.QUEUE, Kind.TOPIC, Kind.TEMPORARY_QUEUE, Kind.TEMPORARY_TOPIC);
        }
        return isAmqp091()
                ? List.of(Kind.QUEUE, Kind.TOPIC, Kind.TEMPORARY_QUEUE, Kind.DIRECT_REPLY)
                : List.of(Kind.QUEUE, Kind.TOPIC, Kind.TEMPORARY_QUEUE);
    }

    boolean writesProperty(String value) {
        String type = Values.typeOf(value);
        if (SIZED.contains(type)) {
            return this != PIKA;
        } else if (BEYOND_JMS.contains(type)) {
            return !isJms();
        } else if (type.equals("decimal")) {
            return isAmqp091();
        }
        return COMMON.contains(type) || this == PROTON || this == RHEA;
    }

    boolean readsProperty(String value) {
        return switch (this) {
            // pika 1.2.0 drops the sign of a byte or long, and the fraction of a float or double.
            case PIKA ->
                value.matches("(byte|short):\\d+|short:.*") || (writesProperty(value) && !value.startsWith("long:-"));
            // rhea writes these, but hands them over as plain numbers, strings and buffers.
            case RHEA -> writesProperty(value) && !value.matches("(ubyte|ushort|uint|ulong|char|symbol|uuid):.*");
            default -> writesProperty(value);
        };
    }

    /** pika and rhea do not tell the width of a number. */
    String view(String value) {
        boolean widens = this == PIKA || this == RHEA;
        return widens ? value.replaceFirst("^(byte|short):", "int:").replaceFirst("^float:", "double:") : value;
    }
}
