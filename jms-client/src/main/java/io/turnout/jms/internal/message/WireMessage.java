package io.turnout.jms.internal.message;

import io.turnout.internal.amqp.MessageProperties;

/** A message as it is sent. The body may be shared with the JMS message, and neither side changes it. */
@SuppressWarnings("ArrayRecordComponent") // A body is passed along without a copy, and never compared.
public record WireMessage(MessageProperties properties, byte[] body) {}
