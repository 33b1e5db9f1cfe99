package io.turnout.broker.internal.routing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.turnout.broker.exchange.Router;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConsistentHashRouterTest {
    private static final int KEYS = 10_000;

    private final TestBinding small = new TestBinding("1", Map.of(), "Aa");
    private final TestBinding medium = new TestBinding("2", Map.of(), "BB");
    private final TestBinding large = new TestBinding("7", Map.of(), "c");

    @Test
    void keysAreSharedOutByWeight() {
        List<TestBinding> owners = owners(router(Map.of(), small, medium, large));
        assertThat(share(owners, small), is(closeTo(0.1, 0.02)));
        assertThat(share(owners, medium), is(closeTo(0.2, 0.02)));
        assertThat(share(owners, large), is(closeTo(0.7, 0.02)));
    }

    @Test
    void theOrderOfBindingDoesNotMatter() {
        assertThat(owners(router(Map.of(), large, small, medium)), is(owners(router(Map.of(), small, medium, large))));
    }

    @Test
    void unbindingMovesOnlyTheKeysOfThatDestination() {
        Router<TestBinding> router = router(Map.of(), small, medium, large);
        List<TestBinding> before = owners(router);
        router.remove(medium);
        List<TestBinding> after = owners(router);
        Set<TestBinding> losers = IntStream.range(0, KEYS)
                .filter(key -> !before.get(key).equals(after.get(key)))
                .mapToObj(before::get)
                .collect(Collectors.toSet());
        assertThat(losers, is(Set.of(medium)));
    }

    @Test
    void aHeaderOrAPropertyCanStandInForTheKey() {
        List<TestBinding> byKey = owners(router(Map.of(), small, large));
        Router<TestBinding> byHeader = router(Map.of("hash-header", "user"), small, large);
        Router<TestBinding> byProperty = router(Map.of("hash-property", "message_id"), small, large);
        assertThat(owners(byHeader, value -> TestMessage.withHeaders(Map.of("user", value))), is(byKey));
        assertThat(owners(byProperty, value -> new TestMessage("", Map.of(), Map.of("message_id", value))), is(byKey));
    }

    @Test
    void messagesWithoutTheHeaderAllGoToOneDestination() {
        assertThat(Set.copyOf(owners(router(Map.of("hash-header", "user"), small, large))), hasSize(1));
    }

    @Test
    void nothingIsRoutedWithoutBindings() {
        assertThat(owners(router(Map.of())), is(empty()));
    }

    @Test
    void badArgumentsAndWeightsAreRefused() {
        assertThat(
                refusal(Map.of("hash-header", "a", "hash-property", "timestamp"), "1"),
                containsString("mutually exclusive"));
        assertThat(refusal(Map.of("hash-property", "app_id"), "1"), is("Unsupported property: app_id"));
        assertThat(refusal(Map.of("hash-header", 5), "1"), containsString("hash-header must be a string"));
        assertThat(refusal(Map.of(), "0"), is("The binding key must be greater than 0"));
        assertThat(refusal(Map.of(), "1.5"), is("The binding key must be an integer: <<\"1.5\">>"));
    }

    private static String refusal(Map<String, Object> arguments, String key) {
        TestBinding binding = TestBinding.withKey(key);
        return assertThrows(IllegalArgumentException.class, () -> router(arguments, binding))
                .getMessage();
    }

    private static Router<TestBinding> router(Map<String, Object> arguments, TestBinding... bindings) {
        Router<TestBinding> router =
                ExchangeTypes.load().find("x-consistent-hash").newRouter(arguments);
        List.of(bindings).forEach(router::add);
        return router;
    }

    private static List<TestBinding> owners(Router<TestBinding> router) {
        return owners(router, TestMessage::withKey);
    }

    private static List<TestBinding> owners(Router<TestBinding> router, Function<String, TestMessage> messages) {
        return IntStream.range(0, KEYS)
                .mapToObj(key -> messages.apply("key" + key))
                .flatMap(message -> message.routeThrough(router).stream())
                .toList();
    }

    private static double share(List<TestBinding> owners, TestBinding binding) {
        return Collections.frequency(owners, binding) / (double) KEYS;
    }
}
