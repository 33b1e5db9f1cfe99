package io.turnout.broker.internal.conversion;

/** What an AMQP 1.0 reader is sent: {@code head}, then {@code shared} from {@code from} up to {@code to}. */
@SuppressWarnings("ArrayRecordComponent") // Bodies are never copied, compared or changed.
public record Sections(byte[] head, byte[] shared, int from, int to) {}
