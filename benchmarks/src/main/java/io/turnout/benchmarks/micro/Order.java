package io.turnout.benchmarks.micro;

import io.turnout.broker.exchange.RoutedMessage;
import io.turnout.internal.amqp.MessageProperties;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The message of these benchmarks: an order with an ID and three headers. */
record Order(MessageProperties properties) implements RoutedMessage {
    static Order of(int account) {
        return new Order(MessageProperties.builder()
                .messageId("ID:5f0c1a52-77d1-4b0e-9a53-0d6f6c7e2b11:" + account)
                .deliveryMode(2)
                .header("region", "north-east")
                .header("account", "a" + account)
                .header("amount", 500)
                .build());
    }

    @Override
    public @Nullable Object header(String name) {
        return properties.header(name);
    }

    @Override
    public Map<String, @Nullable Object> headers() {
        return properties.headers();
    }

    @Override
    public @Nullable Object property(String amqpPropertyName) {
        throw new UnsupportedOperationException("Topic and headers exchanges read no basic property");
    }
}
