package io.turnout.broker.internal.routing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;

import io.turnout.broker.exchange.Binding;
import io.turnout.broker.exchange.ExchangeType;
import io.turnout.broker.exchange.Router;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExchangeTypesTest {
    /** Registered as a service in the test resources. */
    public static final class Custom implements ExchangeType {
        @Override
        public String name() {
            return "x-test-custom";
        }

        @Override
        public <B extends Binding> Router<B> newRouter(Map<String, Object> exchangeArguments) {
            return new FanoutRouter<>();
        }
    }

    @Test
    void aTypeOnTheClassPathIsFoundByName() {
        assertThat(ExchangeTypes.load().find("x-test-custom"), is(instanceOf(Custom.class)));
    }

    @Test
    void anUnknownNameFindsNothing() {
        assertThat(ExchangeTypes.load().find("Direct"), is(nullValue()));
    }

    @ParameterizedTest
    @CsvSource({"direct, a", "fanout, a", "topic, a", "topic, #", "headers, a"})
    void aHundredThousandBindingsOnOneKeyComeAndGo(String type, String key) {
        Router<TestBinding> router = ExchangeTypes.load().find(type).newRouter(Map.of());
        List<TestBinding> bindings =
                Stream.generate(() -> TestBinding.withKey(key)).limit(100_000).toList();
        bindings.forEach(router::add);
        assertThat(TestMessage.withKey("a").routeThrough(router).size(), is(100_000));
        bindings.forEach(router::remove);
        assertThat(TestMessage.withKey("a").routeThrough(router).size(), is(0));
    }
}
