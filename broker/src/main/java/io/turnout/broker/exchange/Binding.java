package io.turnout.broker.exchange;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A link from an exchange to a queue or another exchange. It never changes, and is equal only to itself: the broker
 * keeps one object for each distinct binding.
 */
public interface Binding {
    /** The binding key. */
    String key();

    /** The binding's arguments. The broker applies {@code x-filter-jms-selector} itself, so routers ignore it. */
    Map<String, @Nullable Object> arguments();

    /** The name of the queue or exchange that it leads to. */
    String destination();
}
