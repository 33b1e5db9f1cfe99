package io.turnout.broker.internal.routing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import io.turnout.broker.exchange.Router;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** Compares a router with a naive matcher while random bindings come and go. */
final class RouterModel {
    private RouterModel() {}

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    static void check(
            String type,
            Function<Random, TestBinding> bindings,
            Function<Random, TestMessage> messages,
            BiPredicate<TestBinding, TestMessage> naive) {
        Random random = new Random(7);
        Router<TestBinding> router = ExchangeTypes.load().find(type).newRouter(Map.of());
        List<TestBinding> bound = new ArrayList<>();
        int matches = 0;
        for (int round = 0; round < 10_000; round++) {
            int wantedSize = round / 500 % 2 == 0 ? 120 : 4;
            if (bound.size() > random.nextInt(wantedSize)) {
                router.remove(bound.remove(random.nextInt(bound.size())));
            } else {
                bound.add(bindings.apply(random));
                router.add(bound.get(bound.size() - 1));
            }
            TestMessage message = messages.apply(random);
            Object[] expected = bound.stream()
                    .filter(binding -> naive.test(binding, message))
                    .toArray();
            assertThat(message.toString(), message.routeThrough(router), containsInAnyOrder(expected));
            matches += expected.length;
        }
        assertThat(matches, is(greaterThan(1_000)));
    }
}
