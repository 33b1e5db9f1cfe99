package io.turnout.broker.internal.simulation;

import io.turnout.internal.amqp.MessageProperties;
import io.turnout.internal.mapping.JmsHeaders;
import java.nio.ByteBuffer;
import java.util.Random;

/**
 * A message of the simulation. Its body follows from these, and numbers rise in the order of sending.
 *
 * @param dueMillis its delivery time, or 0
 */
record Letter(int number, boolean persistent, long dueMillis, int bodyBytes) {
    static final int MAX_BODY_BYTES = 3000;
    private static final byte[] NOISE = new byte[2 * MAX_BODY_BYTES];

    static {
        new Random(0).nextBytes(NOISE);
    }

    static int numberOf(byte[] body) {
        return ByteBuffer.wrap(body).getInt();
    }

    byte[] body() {
        return ByteBuffer.allocate(Integer.BYTES + bodyBytes)
                .putInt(number)
                .put(NOISE, number % MAX_BODY_BYTES, bodyBytes)
                .array();
    }

    MessageProperties properties() {
        MessageProperties.Builder properties = MessageProperties.builder().deliveryMode(persistent ? 2 : 1);
        return (dueMillis == 0 ? properties : properties.header(JmsHeaders.DELIVERY_TIME, dueMillis)).build();
    }
}
