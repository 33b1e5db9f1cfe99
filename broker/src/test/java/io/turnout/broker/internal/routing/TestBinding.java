package io.turnout.broker.internal.routing;

import io.turnout.broker.exchange.Binding;
import java.util.Map;

final class TestBinding implements Binding {
    private final String key;
    private final Map<String, Object> arguments;
    private final String destination;

    TestBinding(String key, Map<String, Object> arguments, String destination) {
        this.key = key;
        this.arguments = arguments;
        this.destination = destination;
    }

    static TestBinding withKey(String key) {
        return new TestBinding(key, Map.of(), "q");
    }

    static TestBinding withArguments(Map<String, Object> arguments) {
        return new TestBinding("", arguments, "q");
    }

    @Override
    public String key() {
        return key;
    }

    @Override
    public Map<String, Object> arguments() {
        return arguments;
    }

    @Override
    public String destination() {
        return destination;
    }

    @Override
    public String toString() {
        return "'" + key + "' " + arguments;
    }
}
