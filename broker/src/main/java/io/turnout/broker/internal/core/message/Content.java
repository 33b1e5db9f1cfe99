package io.turnout.broker.internal.core.message;

import io.turnout.internal.amqp.MessageProperties;

/** What a publisher sent, as wire bytes. Every queue that the message reaches shares the one body array. */
@SuppressWarnings("ArrayRecordComponent") // Bodies are never copied, compared or changed.
public record Content(Protocol protocol, MessageProperties properties, byte[] body) {
    public Content with(MessageProperties changed) {
        return new Content(protocol, changed, body);
    }

    /** The bytes of properties and body together. */
    public int size() {
        return properties.bytes().length + body.length;
    }
}
