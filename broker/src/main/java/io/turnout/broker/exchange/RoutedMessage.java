package io.turnout.broker.exchange;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a router can see of a message. It is valid only during the call that it is passed to. */
public interface RoutedMessage {
    /** One header, or null if it is absent or void. This is cheap, since no other header is decoded. */
    @Nullable
    Object header(String name);

    /** All headers, decoded. A void header has the value null. */
    Map<String, @Nullable Object> headers();

    /**
     * A basic property, or null if it is absent.
     *
     * @param amqpPropertyName its AMQP 0-9-1 name with underscores, such as {@code correlation_id}
     */
    @Nullable
    Object property(String amqpPropertyName);
}
