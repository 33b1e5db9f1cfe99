package io.turnout.broker.exchange;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A way of routing, which clients choose by name when they declare an exchange. */
public interface ExchangeType {
    /** The name that clients give as the exchange's type. By convention a custom one starts with {@code x-}. */
    String name();

    /**
     * Makes the router of one exchange, with no bindings. After a restart the broker makes a new one and adds the
     * surviving bindings to it, in no particular order.
     *
     * @throws IllegalArgumentException to refuse the declaration; the client is shown the message
     */
    <B extends Binding> Router<B> newRouter(Map<String, @Nullable Object> exchangeArguments);
}
