package io.turnout.broker.internal.routing;

import io.turnout.broker.exchange.RoutedMessage;
import io.turnout.broker.exchange.Router;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

record TestMessage(String key, Map<String, Object> headers, Map<String, Object> properties) implements RoutedMessage {
    static TestMessage withKey(String key) {
        return new TestMessage(key, Map.of(), Map.of());
    }

    static TestMessage withHeaders(Map<String, Object> headers) {
        return new TestMessage("", headers, Map.of());
    }

    List<TestBinding> routeThrough(Router<TestBinding> router) {
        List<TestBinding> matches = new ArrayList<>();
        router.route(key, this, matches::add);
        return matches;
    }

    @Override
    public Object header(String name) {
        return headers.get(name);
    }

    @Override
    public Object property(String name) {
        return properties.get(name);
    }
}
